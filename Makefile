PYTHON ?= python3
BIN := .venv/bin
READY := .venv/ready
LOWEST := build/lowest
INSTALL := pip install --quiet --disable-pip-version-check
STUBS := .venv/rp2-stubs .venv/esp32-stubs
TOO_OLD := depthdie needs Python 3.11 or later, and $(PYTHON) is %d.%d. \
	Name a newer one, as in: make demo PYTHON=python3.11
CHECK_PYTHON := import sys; sys.version_info >= (3, 11) or sys.exit("$(TOO_OLD)" % sys.version_info[:2])
# --clear, because what another Python has left in the folder would not work with this one.
new_venv = $(PYTHON) -c '$(CHECK_PYTHON)' && $(PYTHON) -m venv --clear $(1)
check_firmware = MYPYPATH=.venv/$(1)-stubs:firmware $(BIN)/mypy --cache-dir .mypy_cache/$(1) \
	--custom-typeshed-dir .venv/$(1)-stubs firmware/main.py firmware/die shared_rules

.DEFAULT_GOAL := help
.PHONY: help play demo test test-browser test-pico test-lowest soak bench bench-pico lint types screens \
	pictures boards case release browser pico-image

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / {printf "  make %-12s %s\n", $$1, $$2}' $(MAKEFILE_LIST)

play: $(READY) ## Open the GM's page in your browser (FLAGS=--demo adds simulated dice)
	@$(BIN)/depthdie play $(FLAGS)

demo: $(READY) ## Play in the terminal, on simulated dice
	@$(BIN)/depthdie demo

test: lint types ## Run ruff, mypy and the tests
	$(BIN)/pytest -q -n auto

test-browser: browser ## Run ESLint on the pages, and their tests in Chromium
	$(BIN)/python -m tests.browser.eslint
	$(BIN)/pytest -q -n auto tests/browser

test-pico: pico-image ## Run the tests on an emulated Pico (UF2=FILE uses that image)
	$(BIN)/pytest -q -n auto tests/pico

test-lowest: ## Run the tests on the lowest versions that pyproject.toml allows
	@$(call new_venv,$(LOWEST))
	grep -Eo '[a-z-]+>=[0-9a-z.]+' pyproject.toml | sed 's/>=/==/' > $(LOWEST)/pins.txt
	$(LOWEST)/bin/python -m $(INSTALL) --constraint $(LOWEST)/pins.txt --editable '.[dev,esp32]'
	$(LOWEST)/bin/pytest -q -n auto

soak: $(READY) ## Run the long fault-injection and fuzz tests
	DEPTHDIE_SOAK=1 $(BIN)/pytest -q -n auto tests/faults tests/host/files tests/host/views

bench: browser ## Measure the host and the simulated die, each beside its baseline
	@PYTHONPATH=firmware $(BIN)/python -m tests.bench

bench-pico: pico-image ## Measure the firmware on an emulated Pico
	@PYTHONPATH=firmware $(BIN)/python -m tests.pico.bench

lint: $(READY) ## Run ruff on all code
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .

types: $(READY) $(STUBS) ## Run mypy on the host, and on the firmware against each chip's stubs
	$(BIN)/mypy host/depthdie shared_rules
	$(call check_firmware,esp32)
	$(call check_firmware,rp2) --exclude 'radio/|power.py|m5pm1.py' --follow-imports silent

screens: $(READY) ## Redraw the die's screens, for the manual and the pixel tests
	PYTHONPATH=firmware $(BIN)/python -m docs.tools.screens

pictures: screens boards browser ## Redraw every generated picture of the manual
	$(BIN)/python docs/tools/flank_pictures.py
	$(BIN)/python -m docs.tools.table_picture
	$(BIN)/python -m docs.tools.players_pictures
	$(BIN)/python -m docs.tools.gm_pictures

boards: $(READY) ## Redraw the wiring pictures and pin lists from boards/
	$(BIN)/python -m docs.tools.board_pages

case: $(READY) ## Check the cases and the foot, and redraw their STL files and pictures (needs OpenSCAD)
	$(BIN)/python -m docs.tools.check_case m5sticks3 --out boards/m5sticks3
	$(BIN)/python -m docs.tools.check_case pico
	$(BIN)/python -m docs.tools.check_case xiao-c3 --out boards/xiao-c3
	PYTHONPATH=firmware $(BIN)/python -m docs.tools.case_pictures

release: $(READY) ## Record the formats of this VERSION, for later ones to keep
	PYTHONPATH=firmware $(BIN)/python -m tests.faults.released.make

browser: .venv/playwright
	@$(BIN)/python -m tests.browser.chromium

.venv/playwright: $(READY)
	@$(BIN)/python -m $(INSTALL) --editable '.[browser]'
	@touch $@

pico-image: $(READY)
	$(BIN)/python -m tests.pico.prepare

$(READY): pyproject.toml
	@$(call new_venv,.venv)
	@echo "Setting up .venv (once)..."
	@$(BIN)/python -m $(INSTALL) --editable '.[dev]'
	@touch $@

# In a folder of their own: they would hide CPython's `time` and `select` from the host's check.
.venv/%-stubs: $(READY)
	@$(BIN)/python -m $(INSTALL) --upgrade --target $@ \
		'micropython-$*-stubs==1.29.*'
	@touch $@
