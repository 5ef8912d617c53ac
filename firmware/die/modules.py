"""Loads and unloads modules, and collects garbage, in a way that spares the heap."""

import gc
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    Result = TypeVar("Result")

_COLLECT_EVERY_BYTES = 4096


def unload(name: str) -> None:
    """Forgets a module. It is collected once nothing holds its functions, classes or objects."""
    package, module = name.split(".")
    del sys.modules[name]
    delattr(sys.modules[package], module)


def unload_all_but(names: list[str]) -> None:
    for name in list(sys.modules):
        if name not in names:
            unload(name)


def collect() -> None:
    """Marking starts from the caller's globals, so call from here, where they lead nowhere.

    From a module with imports it follows one long chain of modules, classes and methods. That can
    overflow MicroPython's mark stack of 64, and then a collection takes twice as long.
    """
    gc.collect()


def compactly(load: "Callable[..., Result]", *arguments: object) -> "Result":
    """Calls `load` with frequent collections, so that what it keeps lies close together."""
    gc.collect()
    gc.threshold(_COLLECT_EVERY_BYTES)
    try:
        return load(*arguments)
    finally:
        gc.threshold(-1)
