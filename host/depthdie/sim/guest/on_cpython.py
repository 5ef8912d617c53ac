"""Turns CPython into a board, for systems that have no MicroPython, and boots it.

The program gets builtins of its own, so that its imports and files come from the flash.
"""

import builtins
import gc
import importlib
import os
import random
import sys
import traceback
from types import ModuleType
from typing import Any, NoReturn

from depthdie.sim.guest import framebuf_in_python
from depthdie.sim.guest.core import Core
from depthdie.sim.guest.files_on_cpython import FileFunctions, os_error
from depthdie.sim.guest.ipc import Pipe
from depthdie.sim.guest.modules import BoardModules, Module
from depthdie.sim.guest.nor import Flash
from depthdie.sim.guest.repl import SimRepl

# A board has these too, and CPython's own versions are close enough.
_SHARED_MODULES = (
    "array", "binascii", "cmath", "collections", "errno", "hashlib", "heapq", "io", "json", "math",
    "random", "re", "struct",
)  # fmt: skip


class CPythonInterpreter:
    loads_mpy = False

    def __init__(self, files: FileFunctions) -> None:
        self.files = files
        self.open = files.open
        self.os_error = os_error
        self.path = ["", "/lib"]
        self.modules: dict[str, Any] = {}
        self.builtins = {
            **vars(builtins),
            "__import__": self._import,
            "const": lambda value: value,
            "open": files.open,
        }

    def namespace(self, name: str) -> dict[str, object]:
        return {"__name__": name, "__builtins__": self.builtins}

    def describe(self, error: BaseException) -> str:
        lines = ["Traceback (most recent call last):"]
        for frame, line in traceback.walk_tb(error.__traceback__):
            if frame.f_builtins is self.builtins:
                code = frame.f_code
                lines.append(f'  File "{code.co_filename}", line {line}, in {code.co_name}')
        return "\n".join([*lines, f"{type(error).__name__}: {error}", ""])

    def _import(
        self, name: str, scope: Any = None, _: object = None, names: Any = (), level: int = 0
    ) -> Any:
        if level:
            package = scope["__package__"].rsplit(".", level - 1)[0]
            name = f"{package}.{name}".rstrip(".")
        module = self._module(name)
        for member in names or ():
            if member != "*" and hasattr(module, "__path__") and not hasattr(module, member):
                self._module(f"{name}.{member}")
        return module if names else self._module(name.partition(".")[0])

    def _module(self, name: str) -> Any:
        if name in _SHARED_MODULES:
            return importlib.import_module(name)
        package_name, _, last = name.rpartition(".")
        package = self._module(package_name) if package_name else None
        if name not in self.modules:
            folders = getattr(package, "__path__", []) if package else self.path
            self._load(name, [f"{folder}/{last}" if folder else last for folder in folders])
            if package:
                setattr(package, last, self.modules[name])
        return self.modules[name]

    def _load(self, name: str, stems: list[str]) -> None:
        for stem in stems:
            for path, is_package in ((f"{stem}/__init__.py", True), (f"{stem}.py", False)):
                try:
                    with self.open(path, "rb") as file:
                        source = file.read()
                except OSError:
                    continue
                module = self.modules[name] = ModuleType(name)
                vars(module).update(self.namespace(name), __file__=path)
                module.__package__ = name if is_package else name.rpartition(".")[0]
                if is_package:
                    module.__path__ = [stem]
                try:
                    exec(compile(source, path, "exec"), vars(module))
                except BaseException:
                    del self.modules[name]
                    raise
                return
        raise ImportError(f"no module named '{name}'")


def _halt() -> NoReturn:
    os._exit(0)


def main() -> None:
    pipe_out = open(sys.stdout.fileno(), "wb", buffering=0)  # noqa: SIM115
    pipe = Pipe(sys.stdin.buffer, pipe_out, _halt)
    config, image_path = pipe.receive()
    core = Core(pipe, config)
    flash = Flash(core, open(image_path, "r+b", buffering=0))  # noqa: SIM115
    interpreter = CPythonInterpreter(FileFunctions(flash, core.platform["program_bytes"]))
    board = BoardModules(core, interpreter)
    interpreter.builtins.update(board.builtins)
    interpreter.modules.update(
        board.modules,
        framebuf=framebuf_in_python,
        gc=Module(
            collect=lambda: gc.collect(0),
            threshold=lambda amount=None: -1,
            mem_free=lambda: core.platform["heap_bytes"],  # CPython's heap has no such figures.
            mem_alloc=lambda: 0,
        ),
    )
    random.seed(config["random_seed"])
    SimRepl(core, board, interpreter).boot()
