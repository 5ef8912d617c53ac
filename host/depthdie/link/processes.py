"""Which programs have a port open. It works only on Linux, for this user's own programs."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from depthdie.link.faults import printable

_MAX_COMMAND_LENGTH = 200


class Process(NamedTuple):
    pid: int
    folder: Path  # In /proc.

    @property
    def name(self) -> str:
        return self._text("comm").strip()

    @property
    def command(self) -> str:
        """As its user typed it: without the interpreter, and without the program's folder."""
        words = self._text("cmdline").split("\0")
        if Path(words[0]).name.startswith("python"):
            words = words[1:]
            while words and words[0].startswith("-"):
                words = words[1:]
        program, *arguments = words or [self.name]
        return printable(" ".join([Path(program).name, *arguments]).strip())[:_MAX_COMMAND_LENGTH]

    def holds(self, device: str) -> bool:
        files = set()
        for link in _listed(self.folder / "fd"):
            with suppress(OSError):
                files.add(os.readlink(link))
        # The simulator holds both ends of the pseudo-terminals that it makes.
        made_it = device.startswith("/dev/pts/") and files & {"/dev/ptmx", "/dev/pts/ptmx"}
        return device in files and not made_it

    def _text(self, name: str) -> str:
        with suppress(OSError):
            return (self.folder / name).read_text(errors="replace")
        return ""


def processes(root: Path = Path("/")) -> list[Process]:
    return [Process(int(path.name), path) for path in _listed(root / "proc") if path.name.isdigit()]


def holders(device: str, root: Path = Path("/")) -> list[Process]:
    return [process for process in processes(root) if process.holds(device)]


def _listed(folder: Path) -> list[Path]:
    with suppress(OSError):
        return sorted(folder.iterdir())
    return []
