"""One thing that `doctor` found, with its cause and its cure."""

from typing import NamedTuple


class Finding(NamedTuple):
    code: str  # For scripts: docs/installing.md lists them.
    port: str | None
    cause: str
    cure: str
    commands: tuple[str, ...] = ()  # Shell commands, which are printed without wrapping.
    problem: bool = True  # False if it is only information.
