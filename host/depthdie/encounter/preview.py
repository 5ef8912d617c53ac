"""A store that writes nothing, so that a preview runs the same code as the real change."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from depthdie.encounter.model import Encounter
from depthdie.encounter.store import DONE, Edit, Entry, Store


class _PreviewEdit(Edit):
    def __init__(self, encounter: Encounter) -> None:
        self.encounter = encounter.copy()
        self.stored = encounter
        self.logged = []
        self.remarks = []

    def log(self, kind: str, text: str, status: str = DONE, target: int | None = None) -> bool:
        self.logged.append(text)
        return True


class Preview(Store):
    """One state of an encounter, for moves and questions on any thread. It has no log."""

    def __init__(self, path: Path, encounter: Encounter, notices: Sequence[Entry] = ()) -> None:
        self.path = path
        self._encounter = encounter
        self._notices = list(notices)

    def close(self) -> None:
        pass

    def read(self) -> Encounter:
        return self._encounter

    @contextmanager
    def change(self) -> Iterator[Edit]:
        edit = _PreviewEdit(self._encounter)
        yield edit
        self._encounter = edit.encounter

    def notices(self, count: int = 20) -> list[Entry]:
        return self._notices[-count:]
