"""Lists what a program may rely on: one line for each name, with its arguments, and each flag.

`make release` saves the list as tests/public/VERSION.txt.
"""

import ast
import importlib
import importlib.util
import inspect
import pkgutil
import re

import click

from depthdie.cli import VERBS, main

WHOLE = ("shared_rules", "depthdie.encounter", "depthdie.notation", "depthdie.boards")
WHOLE += ("depthdie.errors", "depthdie.link.hub", "depthdie.sim.controllers")
WHOLE += ("depthdie.sim.terminal",)
EXPORTS = ("depthdie.sim", "depthdie.files", "depthdie.views", "depthdie.api")


def _modules(name):
    module = importlib.import_module(name)
    inner = pkgutil.walk_packages(getattr(module, "__path__", ()), name + ".")
    return [
        module,
        *(importlib.import_module(each.name) for each in inner if "._" not in each.name),
    ]


def _defined_in(module):
    for statement in ast.parse(inspect.getsource(module) or "").body:
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            yield statement.name
        elif isinstance(statement, ast.Assign | ast.AnnAssign):
            targets = getattr(statement, "targets", None) or [statement.target]
            nodes = (node for target in targets for node in ast.walk(target))
            yield from (node.id for node in nodes if isinstance(node, ast.Name))


def _own_classes(cls):
    return [one for one in cls.__mro__ if one.__module__.startswith(("depthdie", "shared_rules"))]


def members(cls):
    """With the attributes that its methods set, and a dataclass's fields."""
    names = set()
    for each in _own_classes(cls):
        names |= vars(each).keys() | vars(each).get("__annotations__", {}).keys()
        names |= set(re.findall(r"\bself\.(\w+)\b(?!\()", inspect.getsource(each)))
    return sorted(name for name in names if not name.startswith("_"))


def arguments(thing):
    """Such as `a b= *c d=`. A `*` alone comes before those that must be named."""
    if not (inspect.isfunction(thing) or inspect.ismethod(thing) or inspect.isclass(thing)):
        return []
    try:
        parameters = inspect.signature(thing).parameters.values()
    except ValueError:  # An exception with no constructor of its own.
        return []
    bare = inspect.Signature([p.replace(annotation=p.empty, default=_mark(p)) for p in parameters])
    return str(bare)[1:-1].replace("=0", "=").replace(",", "").split()


def _mark(parameter):
    return parameter.empty if parameter.default is parameter.empty else 0


def flags(verb):
    command = main.get_command(click.Context(main), verb)
    names = (name for one in command.params for name in one.opts + one.secondary_opts)
    return sorted(name for name in names if name.startswith("-"))


def lines():
    found = [(module, _defined_in(module)) for name in WHOLE for module in _modules(name)]
    exporting = (importlib.import_module(n) for n in EXPORTS if importlib.util.find_spec(n))
    for module, names in found + [(module, module.__all__) for module in exporting]:
        for name in (name for name in names if name[0] != "_" and name != "TYPE_CHECKING"):
            thing, path = getattr(module, name), f"{module.__name__}:{name}"
            yield " ".join([path, *arguments(thing)])
            for member in members(thing) if inspect.isclass(thing) else ():
                yield " ".join([f"{path}.{member}", *arguments(getattr(thing, member, None))])
    yield from (" ".join([verb, *flags(verb)]) for verb in VERBS)


if __name__ == "__main__":
    print("\n".join(lines()))
