"""The built-in modules of a board, wherever a desktop interpreter's own would differ."""

import hashlib
from collections import namedtuple

from . import console, ipc, machine
from .core import Core

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

TICKS_PERIOD = 1 << 30
FILE_FUNCTIONS = (
    "chdir", "getcwd", "ilistdir", "listdir", "mkdir", "remove", "rename", "rmdir", "stat",
    "statvfs", "unlink",
)  # fmt: skip


class Module:
    def __init__(self, **members: object) -> None:
        self.add(members)

    def add(self, members: "dict[str, object]") -> None:
        for name, member in members.items():
            setattr(self, name, member)


class BoardModules:
    """The stand-in modules. `interpreter` has what differs between MicroPython and CPython."""

    def __init__(self, core: Core, interpreter: "Any") -> None:
        self._core = core
        self._interpreter = interpreter
        self._draws = 0
        self.stdio = console.TextStream(core)
        self.version = ".".join(str(part) for part in core.config["version"])
        machine.connect(core, interpreter.os_error)
        self.modules = {
            "machine": self._machine(),
            "micropython": self._micropython(),
            "os": self._os(),
            "select": self._select(),
            "sys": self._sys(),
            "time": self._time(),
        }
        if core.platform["name"] == "esp32":
            from .esp32 import members

            for name, added in members(core, interpreter.os_error).items():
                self.modules.setdefault(name, Module()).add(added)
        self.builtins = {"print": self.print, "input": self._input, "help": self._help}

    def print(self, *values: object, sep: str = " ", end: str = "\n", file: "Any" = None) -> None:
        stream = file or self.stdio
        for index, value in enumerate(values):  # Several writes, each of which can stall.
            if index:
                stream.write(sep)
            stream.write(str(value))
        stream.write(end)

    def print_exception(self, error: BaseException, file: "Any" = None) -> None:
        text = self._interpreter.describe(error)
        if not isinstance(error, KeyboardInterrupt):
            self._core.report(ipc.TRACEBACK, text.encode())
        (file or self.stdio).write(text)

    def urandom(self, size: int) -> bytes:
        data = b""
        while len(data) < size:
            self._draws += 1
            data += hashlib.sha256(
                f"{self._core.config['entropy']} {self._draws}".encode()
            ).digest()
        return data[:size]

    def _input(self, prompt: str = "") -> str:
        self.stdio.write(prompt)
        line: str = self.stdio.readline()
        self.stdio.write(line)
        return line[:-1]

    def _help(self, topic: object = None) -> None:
        self.print("A simulated board. Ctrl-D restarts its program, and Ctrl-C stops it.")

    def _machine(self) -> Module:
        core = self._core
        return Module(
            Pin=machine.Pin,
            I2C=machine.I2C,
            SPI=machine.SPI,
            unique_id=lambda: bytes(core.config["unique_id"]),
            reset=lambda: core.end(ipc.RESET),
            soft_reset=self._exit,
            idle=lambda: core.wait(1000),
        )

    def _micropython(self) -> Module:
        def kbd_intr(char: int) -> None:
            self._core.interrupt_char = char

        def schedule(callback: "Callable[[Any], object]", argument: object) -> None:
            if not self._core.schedule(callback, argument):
                raise RuntimeError("schedule queue full")

        return Module(
            const=lambda value: value,
            kbd_intr=kbd_intr,
            schedule=schedule,
            alloc_emergency_exception_buf=lambda size: None,
        )

    def _os(self) -> Module:
        platform = self._core.platform["name"]
        untyped_namedtuple: Any = namedtuple
        uname = untyped_namedtuple(
            "uname", ("sysname", "nodename", "release", "version", "machine")
        )(platform, platform, self.version, "v" + self.version, self._core.platform["machine"])
        files = {name: getattr(self._interpreter.files, name) for name in FILE_FUNCTIONS}
        return Module(urandom=self.urandom, uname=lambda: uname, sync=lambda: None, **files)

    def _select(self) -> Module:
        return Module(
            poll=lambda: console.Poll(self._core),
            POLLIN=console.POLLIN,
            POLLOUT=console.POLLOUT,
            POLLERR=console.POLLERR,
            POLLHUP=console.POLLHUP,
        )

    def _sys(self) -> Module:
        config = self._core.config
        return Module(
            stdin=self.stdio,
            stdout=console.TextStream(self._core),
            stderr=console.TextStream(self._core),
            implementation=Implementation(config, self._interpreter.loads_mpy),
            platform=config["platform"]["name"],
            version=f"3.4.0; MicroPython v{self.version}",
            version_info=(3, 4, 0),
            byteorder="little",
            maxsize=(1 << 31) - 1,
            argv=[],
            path=self._interpreter.path,
            modules=self._interpreter.modules,
            print_exception=self.print_exception,
            exit=self._exit,
        )

    def _exit(self, code: object = None) -> None:
        raise SystemExit(code)

    def _time(self) -> Module:
        core = self._core
        zero_us: int = core.config["ticks_zero_us"]
        half = TICKS_PERIOD // 2

        def ticks_us() -> int:
            core.call()
            return (core.now_us - zero_us) % TICKS_PERIOD

        def ticks_ms() -> int:
            core.call()
            return (core.now_us - zero_us) // 1000 % TICKS_PERIOD

        def ticks_add(ticks: int, delta: int) -> int:
            if not -half < delta < half:
                raise OverflowError("ticks interval overflow")
            return (ticks + delta) % TICKS_PERIOD

        def sleep_ms(ms: int) -> None:
            if not isinstance(ms, int):
                raise TypeError("can't convert to int")
            if ms > 0:
                core.wait(ms * 1000)
            else:
                core.call()

        return Module(
            ticks_ms=ticks_ms,
            ticks_us=ticks_us,
            ticks_add=ticks_add,
            ticks_diff=lambda later, earlier: (later - earlier + half) % TICKS_PERIOD - half,
            sleep=lambda seconds: sleep_ms(int(seconds * 1000)),
            sleep_ms=sleep_ms,
            sleep_us=lambda us: core.transfer(max(0, us)),
        )


class Implementation:
    """`sys.implementation`, which is a tuple with names."""

    def __init__(self, config: "dict[str, Any]", loads_mpy: bool) -> None:
        self.name = "micropython"
        self.version = tuple(config["version"] + [""])
        self._machine = config["platform"]["machine"]
        self._fields: list[object] = [self.name, self.version, self._machine]
        if loads_mpy and config["mpy"]:
            self._mpy = config["mpy"]
            self._fields.append(self._mpy)

    def __getitem__(self, index: int) -> object:
        return self._fields[index]

    def __repr__(self) -> str:
        names = ("name", "version", "_machine", "_mpy")
        pairs = [names[index] + "=" + repr(field) for index, field in enumerate(self._fields)]
        return "(" + ", ".join(pairs) + ")"
