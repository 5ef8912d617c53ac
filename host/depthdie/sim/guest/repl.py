"""What a board does after mounting its flash: boot.py, main.py, then the REPL."""

import struct

from . import ipc
from .core import Core
from .modules import BoardModules

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

CTRL_A, CTRL_B, CTRL_C, CTRL_D, CTRL_E = range(1, 6)
_BACKSPACE, _CR, _DELETE = 8, 13, 127
_PASTE_WINDOW = 128
_RESERVE_BYTES = 16_384


class SimRepl:
    def __init__(self, core: Core, board: BoardModules, interpreter: "Any") -> None:
        self._core = core
        self._board = board
        self._interpreter = interpreter
        self._write = board.stdio.buffer.write
        self._names = interpreter.namespace("__main__")
        self._raw: bool = core.config["raw_repl"]
        # Freed when a program fills the heap, so that the error can still be printed.
        self._reserve: bytearray | None = bytearray(_RESERVE_BYTES)

    def boot(self) -> "NoReturn":
        self._run_file("boot.py")
        if not self._raw:
            self._run_file("main.py")
        self._core.at_repl = True
        while True:
            try:
                if self._raw:
                    self._raw_prompt()
                else:
                    self._friendly_prompt()
            except MemoryError:
                self._reserve = None

    def _run_file(self, name: str) -> None:
        try:
            with self._interpreter.open(name, "rb") as file:
                source = file.read()
        except OSError:
            return
        self._run(source, name)

    def _run(self, source: bytes, name: str = "<stdin>", shows_value: bool = False) -> None:
        marks_ends = self._raw and self._core.at_repl
        error = None
        try:
            try:
                self._core.start_program()
                self._execute(source, name, shows_value)
            finally:
                self._core.interrupt_char = -1
        except BaseException as caught:
            if isinstance(caught, MemoryError):
                self._reserve = None
            error = caught
        if marks_ends:
            self._write(b"\x04")
        if error is not None and not isinstance(error, SystemExit):
            self._board.print_exception(error)
        if marks_ends:
            self._write(b"\x04")
        if isinstance(error, SystemExit):
            self._soft_reset()

    def _execute(self, source: bytes, name: str, shows_value: bool) -> None:
        try:
            code = compile(source, name, "eval" if shows_value else "exec")
        except SyntaxError:
            code = compile(source, name, "exec")
        value = eval(code, self._names)
        if value is not None:
            self._board.print(repr(value))

    def _soft_reset(self) -> "NoReturn":
        self._write(b"MPY: soft reboot\r\n")
        self._core.end(ipc.SOFT_RESET, bytes([self._raw]) + self._core.unread_input())

    def _raw_prompt(self) -> None:
        self._write(b"raw REPL; CTRL-B to exit\r\n>")
        line = bytearray()
        while True:
            char = self._core.read_byte()
            if char == CTRL_A:
                if len(line) != 2 or line[0] != CTRL_E:
                    return
                self._raw_paste(line[1])
            elif char == CTRL_B:
                self._write(b"\r\n")
                self._raw = False
                return
            elif char == CTRL_D:
                self._write(b"OK" if line else b"OK\r\n")
                if not line:
                    self._soft_reset()
                self._run(bytes(line))
            elif char != CTRL_C:
                line.append(char)
                continue
            line = bytearray()
            if char != CTRL_C:
                self._write(b">")

    def _raw_paste(self, command: int) -> None:
        if command != ord("A"):
            self._write(b"R\x00")
            return
        self._write(b"R\x01" + struct.pack("<HB", _PASTE_WINDOW, 1))
        source = bytearray()
        while True:
            char = self._core.read_byte()
            if char in (CTRL_C, CTRL_D):
                self._write(b"\x04")
                self._run(bytes(source) if char == CTRL_D else b"raise KeyboardInterrupt")
                return
            source.append(char)
            if len(source) % _PASTE_WINDOW == 0:
                self._write(b"\x01")

    def _friendly_prompt(self) -> None:
        self._board.print(f"MicroPython v{self._board.version}; {self._core.platform['machine']}")
        self._board.print('Type "help()" for more information.')
        while True:
            line, char = self._read_line(b">>> ")
            if char == CTRL_E:
                self._paste()
            elif char == _CR:
                self._statement(line)
            elif char == CTRL_D:
                self._soft_reset()
            elif char != CTRL_C:
                self._raw = char == CTRL_A
                return

    def _read_line(self, prompt: bytes) -> "tuple[bytes, int]":
        """A line, echoed, and the key that ended it. Most control keys need an empty line."""
        self._write(prompt)
        line = bytearray()
        while True:
            char = self._core.read_byte()
            if char in (_CR, CTRL_C) or (CTRL_A <= char <= CTRL_E and not line):
                self._write(b"\r\n")
                return bytes(line), char
            if char in (_BACKSPACE, _DELETE) and line:
                line = line[:-1]
                self._write(b"\x08\x1b[K")
            elif ord(" ") <= char < _DELETE:
                line.append(char)
                self._write(bytes([char]))

    def _statement(self, source: bytes) -> None:
        in_block = False
        while (in_block := in_block or source.rstrip().endswith(b":")) or _has_open_bracket(source):
            line, char = self._read_line(b"... ")
            if char == CTRL_C:
                return
            if not line.strip():
                break
            source += b"\n" + line
        if source:
            self._run(source, shows_value=True)

    def _paste(self) -> None:
        self._write(b"paste mode; Ctrl-C to cancel, Ctrl-D to finish\r\n=== ")
        source = bytearray()
        while (char := self._core.read_byte()) not in (CTRL_C, CTRL_D):
            source.append(char)
            self._write(b"\r\n=== " if char == _CR else bytes([char]))
        self._write(b"\r\n")
        if char == CTRL_D:
            self._run(bytes(source))


def _has_open_bracket(source: bytes) -> bool:
    depth = quote = 0
    for char in source:
        if quote:
            quote = 0 if char == quote else quote
        elif chr(char) in "'\"":
            quote = char
        else:
            depth += (chr(char) in "([{") - (chr(char) in ")]}")
    return depth > 0
