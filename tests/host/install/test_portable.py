"""Windows has none of these modules, so only the simulator may need one in order to be imported."""

import ast
import subprocess
import sys
from pathlib import Path

import depthdie

POSIX_ONLY = {"pty", "termios", "fcntl", "tty", "grp", "pwd", "resource"}
RUN_ON_A_BOARD = ("on_board", "probe")
PACKAGE = Path(depthdie.__file__).parent
MODULES = [path for path in PACKAGE.rglob("*.py") if "sim" not in path.relative_to(PACKAGE).parts]

# Other people's libraries choose by the platform's name, so only our own imports are refused.
BLOCKED_RUN = """
import builtins, importlib, sys
real_import = builtins.__import__
def refusing(name, scope=None, *rest, **more):
    if name in {blocked!r} and (scope or {{}}).get("__name__", "").startswith("depthdie"):
        raise ImportError(name)
    return real_import(name, scope, *rest, **more)
builtins.__import__ = refusing
for module in {modules!r}:
    importlib.import_module(module)
"""


def imported_at_once(node):
    if isinstance(node, ast.Import):
        yield from (alias.name.partition(".")[0] for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        yield (node.module or "").partition(".")[0]
    elif not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
        for child in ast.iter_child_nodes(node):
            yield from imported_at_once(child)


def posix_imports(path):
    return POSIX_ONLY.intersection(imported_at_once(ast.parse(path.read_bytes())))


def test_no_module_outside_the_simulator_imports_one():
    assert posix_imports(PACKAGE / "sim" / "ports.py")  # The check does see them.
    assert {path.name: names for path in MODULES if (names := posix_imports(path))} == {}


def test_the_verbs_and_all_that_they_use_import_without_them():
    modules = [
        ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__")
        for path in MODULES
        if path.parent.name in ("cli", "doctor", "install", "link")
        and path.stem not in RUN_ON_A_BOARD
    ]
    assert {"depthdie.cli.flash", "depthdie.doctor.port_check"} < set(modules)
    script = BLOCKED_RUN.format(blocked=POSIX_ONLY, modules=modules)
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")
