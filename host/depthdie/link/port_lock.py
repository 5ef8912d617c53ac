"""Which program has the ports, and what it sees. One-shot verbs read this instead of the dice.

Two small files beside the encounter do it. The lock is an empty SQLite database held in an
exclusive transaction: that works on every system, and ends with its process however that ends.
"""

import json
import os
import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Self

from depthdie.encounter.database import explained
from depthdie.errors import Refusal
from shared_rules.wire.messages import BATTERY_FLAT

# The verbs that have the ports only for a moment, and are worth waiting for.
DEVICES = "devices"
SYNC_ONCE = "sync --once"
_BRIEF_TRIES = 50
_PROBE_SECONDS = 0.3  # Longer than another verb takes to test the lock.


class DieStatus(NamedTuple):
    id: str
    port: str
    depth: int  # The number on its screen, which may not have settled.
    online: bool = True
    oks: int = 0  # Counts presses of OK, for pairing.
    faults: tuple[str, ...] = ()
    firmware: str = ""
    board: str = ""
    hardware: str = ""
    battery: int | None = None  # In percent.
    signal: int | None = None  # In dBm, while it speaks by radio.
    asleep: bool = False  # It was left alone, and is in deep sleep or about to be.

    @property
    def link(self) -> str:
        return "usb" if self.signal is None else "radio"

    @property
    def absence(self) -> str:
        """Why it is not `online`, in words to follow "is"."""
        if BATTERY_FLAT in self.faults:
            return "off: its battery is flat"
        return "asleep" if self.asleep else "lost"


class Owner(NamedTuple):
    pid: int
    verb: str
    dice: tuple[DieStatus, ...]
    ready: bool = False  # Every port has had time to answer, and the dice are in step.
    as_of: int = 0  # The newest entry of the log that `ready` takes into account.

    def __str__(self) -> str:
        return f"`depthdie {self.verb}` (process {self.pid})" if self.pid else "Another depthdie"


class PortsTaken(Refusal):
    pass


class PortLock:
    """The right to read the dice for one encounter."""

    def __init__(self, encounter: Path, verb: str) -> None:
        self._lock_path, self._status_path = _paths(encounter)
        self._verb = verb
        with explained(encounter):
            self._lock = sqlite3.connect(
                self._lock_path, timeout=_PROBE_SECONDS, isolation_level=None
            )
            tries = 0
            while not _ran_unless_locked(
                self._lock, "PRAGMA journal_mode = OFF", "BEGIN EXCLUSIVE"
            ):
                owner = _read_status(self._status_path)
                tries += 1
                if owner.verb not in ("", DEVICES, SYNC_ONCE) or tries == _BRIEF_TRIES:
                    self._lock.close()
                    raise PortsTaken(
                        f"{owner} has the ports, and is keeping the dice in step. Other verbs "
                        "work beside it; stop it to run this one."
                    )
        self.publish((), False)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with suppress(OSError):
            self._status_path.unlink()
        self._lock.close()

    def publish(self, dice: Sequence[DieStatus], ready: bool, as_of: int = 0) -> bool:
        """Returns whether it was written. A full disk or a reader on Windows must not stop us."""
        status = {"pid": os.getpid(), "verb": self._verb, "dice": [d._asdict() for d in dice]}
        status |= {"ready": ready, "as_of": as_of}
        draft = self._status_path.with_suffix(".dice-new")
        try:
            draft.write_text(json.dumps(status))
            draft.replace(self._status_path)
        except OSError:
            return False
        return True


def current_owner(encounter: Path) -> Owner | None:
    """The running `table`, `sync` or `serve`; None when nothing is reading the dice."""
    lock_path, status_path = _paths(encounter)
    if not lock_path.exists():
        return None
    with explained(encounter):
        lock = sqlite3.connect(lock_path, timeout=0)
        try:
            free = _ran_unless_locked(lock, "SELECT 1 FROM sqlite_master")
        finally:
            lock.close()
    return None if free else _read_status(status_path)


def _paths(encounter: Path) -> tuple[Path, Path]:
    real = encounter.resolve()
    return real.with_name(real.name + ".lock"), real.with_name(real.name + ".dice")


def _ran_unless_locked(lock: sqlite3.Connection, *statements: str) -> bool:
    try:
        for statement in statements:
            lock.execute(statement).fetchall()
    except sqlite3.OperationalError as error:
        if error.sqlite_errorname != "SQLITE_BUSY":
            raise
        return False
    return True


def _read_status(path: Path) -> Owner:
    try:
        status = json.loads(path.read_text())
        dice = tuple(DieStatus(**die | {"faults": tuple(die["faults"])}) for die in status["dice"])
        return Owner(status["pid"], status["verb"], dice, status["ready"], status["as_of"])
    except (OSError, ValueError, KeyError, TypeError):
        return Owner(0, "", ())  # It has the lock, and is about to say who it is.
