"""The layers of docs/design.md, held against every import, be it in a function or for types."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
HOST = ROOT / "host" / "depthdie"
TERMINAL_LIBRARIES = {"click", "rich", "textual"}
FRONT_END_LIBRARIES = TERMINAL_LIBRARIES | {"starlette", "uvicorn"}
BASE = {"errors", "notation", "saving", "typed_text", "typed_toml", "bundle", "chips", "boards"}
BASE |= {"search", "private"}
STATE = {"encounter", "link", "files"}
PAGES_AND_TABLE = {"gm", "table", "web"}
MAY_IMPORT = {
    **dict.fromkeys(BASE, frozenset()),
    "encounter": set(),
    "files": {"encounter"},
    "link": {"encounter"},
    "api": STATE,
    "views": {"encounter", "link", "rich"},
    "sim": {"link", "install", "rich", "textual"},
    "install": {"link"},
    "doctor": {"link", "install"},
    "desk": {"encounter", "link", "api"},
    "verbs": STATE | {"api", "views", "doctor", "install", "click", "rich"},
    "table": STATE | TERMINAL_LIBRARIES | {"api", "desk", "verbs", "views", "sim"},
    "web": {"encounter", "link", "api", "views", "starlette", "uvicorn"},
    "gm": STATE | {"api", "desk", "views", "sim", "web", "starlette"},
    "cli": STATE
    | TERMINAL_LIBRARIES
    | {"api", "verbs", "views", "install", "sim", *PAGES_AND_TABLE},
    "__main__": {"cli"},
    "__init__": set(),
}


def nodes_of(path):
    files = [path] if path.is_file() else path.rglob("*.py")
    return (node for file in files for node in ast.walk(ast.parse(file.read_text("utf-8"))))


def imports_of(path):
    found = set()
    for node in nodes_of(path):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            found |= {f"{node.module}.{alias.name}" for alias in node.names}
    return found


def tops(names):
    return {name.removeprefix("depthdie.").split(".")[0] for name in names}


PARTS = [path for path in HOST.iterdir() if path.suffix == ".py" or any(path.glob("*.py"))]


@pytest.mark.parametrize("part", PARTS, ids=lambda path: path.stem)
def test_each_part_of_the_host_imports_only_those_below_it(part):
    layered = MAY_IMPORT.keys() | FRONT_END_LIBRARIES
    assert tops(imports_of(part)) & layered - BASE - {part.stem} <= MAY_IMPORT[part.stem]


def test_the_rules_and_the_firmware_import_nothing_of_the_host():
    assert not tops(imports_of(ROOT / "shared_rules")) & {"die", *MAY_IMPORT}
    assert not [name for name in imports_of(ROOT / "firmware") if name.startswith("depthdie")]


@pytest.mark.parametrize("front_end", ["cli", "desk", "gm", "table", "verbs", "web"])
def test_a_front_end_changes_the_encounter_and_runs_the_link_only_through_the_api(front_end):
    changers = (
        "depths",
        "die_moves",
        "health",
        "history",
        "order",
        "overruled",
        "pairing",
        "roster",
        "turns",
    )
    changing = [f"depthdie.encounter.{name}" for name in changers]
    barred = (*changing, "depthdie.link.runner", "subprocess", "multiprocessing")
    assert [name for name in imports_of(HOST / front_end) if name.startswith(barred)] == []


@pytest.mark.parametrize(
    ("fact", "makers"),
    [("Moved", {"moves.py"}), ("TurnEnded", {"turns.py"}), ("Placed", {"moves.py", "roster.py"})],
)
def test_one_function_applies_a_move_and_one_ends_a_turn(fact, makers):
    calls = [
        file.name
        for file in HOST.rglob("*.py")
        if "depthdie.encounter.facts." + fact in imports_of(file)
        for node in nodes_of(file)
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == fact
    ]
    assert sorted(calls) == sorted(makers)


def test_the_api_loads_no_front_end(tmp_path):
    script = (
        "import sys; from depthdie.api import Fight; fight = Fight(sys.argv[1]); "
        "fight.load('example:reef'); fight.show().warnings; fight.export(); print(*sys.modules)"
    )
    said = subprocess.check_output([sys.executable, "-c", script, tmp_path / "fight.db"], text=True)
    assert not tops(said.split()) & (
        FRONT_END_LIBRARIES | {"cli", "verbs", "views", *PAGES_AND_TABLE}
    )
