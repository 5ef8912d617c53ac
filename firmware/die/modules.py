"""Gives back the heap of code that is needed only for a while."""

import sys


def unload(name: str) -> None:
    """Forgets a module. It is collected once nothing holds its functions, classes or objects."""
    package, module = name.split(".")
    del sys.modules[name]
    delattr(sys.modules[package], module)


def loaded() -> list[str]:
    return list(sys.modules)


def unload_all_but(names: list[str]) -> None:
    for name in loaded():
        if name not in names:
            unload(name)
