PYTHON ?= python3
BIN := .venv/bin
READY := .venv/ready
STUBS := .venv/rp2-stubs .venv/esp32-stubs
check_firmware = MYPYPATH=.venv/$(1)-stubs:firmware $(BIN)/mypy --cache-dir .mypy_cache/$(1) \
	--custom-typeshed-dir .venv/$(1)-stubs firmware/main.py firmware/die shared_rules

.DEFAULT_GOAL := help
.PHONY: help demo test test-browser test-pico soak bench bench-pico lint types screens pictures boards case \
	browser pico-image

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / {printf "  make %-12s %s\n", $$1, $$2}' $(MAKEFILE_LIST)

demo: $(READY) ## Play on simulated dice
	@$(BIN)/depthdie demo

test: lint types ## Run ruff, mypy and the tests
	$(BIN)/pytest -q -n auto

test-browser: browser ## Run the tests of the players' pages, in Chromium
	$(BIN)/pytest -q -n auto tests/browser

test-pico: pico-image ## Run the tests on an emulated Pico (UF2=FILE uses that image)
	$(BIN)/pytest -q -n auto tests/pico

soak: $(READY) ## Run the long fault-injection and fuzz tests
	DEPTHDIE_SOAK=1 $(BIN)/pytest -q -n auto tests/faults tests/host/files tests/host/views

bench: browser ## Measure the host and the simulated die, each beside its baseline
	@PYTHONPATH=firmware $(BIN)/python -m tests.bench

bench-pico: pico-image ## Measure the firmware on an emulated Pico
	@$(BIN)/python -m tests.pico.bench

lint: $(READY) ## Run ruff on all code
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .

types: $(READY) $(STUBS) ## Run mypy on the host, and on the firmware against each chip's stubs
	$(BIN)/mypy host/depthdie shared_rules
	$(call check_firmware,esp32)
	$(call check_firmware,rp2) --exclude 'radio/|power.py' --follow-imports silent

screens: $(READY) ## Redraw the die's screens, for the manual and the pixel tests
	PYTHONPATH=firmware $(BIN)/python -m docs.tools.screens

pictures: screens boards browser ## Redraw every generated picture of the manual
	$(BIN)/python docs/tools/flank_pictures.py
	$(BIN)/python -m docs.tools.table_picture
	$(BIN)/python -m docs.tools.players_pictures

boards: $(READY) ## Redraw the wiring pictures and pin tables from boards/
	$(BIN)/python -m docs.tools.board_pages

case: $(READY) ## Check both cases, and redraw their STL files and pictures (needs OpenSCAD)
	$(BIN)/python -m docs.tools.check_case pico
	$(BIN)/python -m docs.tools.check_case xiao-c3 --out boards/xiao-c3
	PYTHONPATH=firmware $(BIN)/python -m docs.tools.case_pictures

browser: .venv/playwright
	@$(BIN)/python -m tests.browser.chromium

.venv/playwright: $(READY)
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[browser]'
	@touch $@

pico-image: $(READY)
	$(BIN)/python -m tests.pico.prepare

$(READY): pyproject.toml
	@echo "Setting up .venv (once)..."
	@$(PYTHON) -m venv .venv
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@

# In a folder of their own: they would hide CPython's `time` and `select` from the host's check.
.venv/%-stubs: $(READY)
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --upgrade --target $@ \
		'micropython-$*-stubs==1.29.*'
	@touch $@
