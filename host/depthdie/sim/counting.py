"""Makes the firmware count its own steps, so that its computing can take simulated time.

A step is a node of the source's syntax tree, weighted. `guest.computing` turns steps into cycles.
"""

import ast
from collections.abc import Iterator

from depthdie.bundle import in_our_packages

# These allocate at every turn, and each allocation searches the heap. A frame is hashed too.
# The weights are fitted to measurements on the emulated Pico.
_WEIGHTS = {"wire/frame.py": 20, "wire/line.py": 6}
_BLOCKS = ("body", "orelse", "finalbody")
_COMPREHENSIONS = ast.ListComp | ast.SetComp | ast.GeneratorExp


def counting(sources: dict[str, bytes]) -> dict[str, bytes]:
    """The files, with a call of `_counted(steps)` before each straight run of a function."""
    return {
        path: _with_counts(source, _weight(path)) if in_our_packages(path) else source
        for path, source in sources.items()
    }


def _weight(path: str) -> int:
    return next((weight for end, weight in _WEIGHTS.items() if path.endswith(end)), 1)


def _with_counts(source: bytes, weight: int) -> bytes:
    tree = ast.parse(source)
    functions = (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef))
    for node in dict.fromkeys(node for function in functions for node in ast.walk(function)):
        if isinstance(node, _COMPREHENSIONS):
            steps = _steps(node.elt) + sum(
                _steps(one) for each in node.generators for one in each.ifs
            )
            node.elt = ast.BoolOp(ast.Or(), [_count(weight * steps), node.elt])
        for name in _BLOCKS:
            if isinstance(block := getattr(node, name, None), list):
                loop_test = _steps(node.test) if isinstance(node, ast.While) else 0
                setattr(node, name, list(_counted_runs(block, loop_test, weight)))
    return ast.unparse(tree).encode()


def _counted_runs(block: list[ast.stmt], steps: int, weight: int) -> Iterator[ast.stmt]:
    """A run ends at a statement with a block of its own, which may leave the function."""
    run: list[ast.stmt] = []
    for statement in block:
        run.append(statement)
        steps += _steps(statement)
        if hasattr(statement, "body") or statement is block[-1]:
            yield ast.Expr(_count(weight * steps))
            yield from run
            run, steps = [], 0


def _steps(node: ast.AST) -> int:
    inner = (child for child in ast.iter_child_nodes(node) if isinstance(child, ast.expr))
    return 1 + sum(map(_steps, inner))


def _count(steps: int) -> ast.expr:
    return ast.Call(ast.Name("_counted", ast.Load()), [ast.Constant(steps)], [])
