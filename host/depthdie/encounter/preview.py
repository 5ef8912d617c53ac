"""A store that writes nothing, so that a preview runs the same code as the real change."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path

from depthdie.encounter import moves
from depthdie.encounter.edit import Edit
from depthdie.encounter.log import DONE, Alert
from depthdie.encounter.model import Encounter
from depthdie.encounter.move_record import Move, Outcome
from depthdie.encounter.store import Store
from depthdie.errors import Refusal


@lru_cache(maxsize=2)  # One key asks for the same preview several times.
def tried(encounter: Encounter, move: Move) -> tuple[Outcome, Encounter]:
    """What the move would do, and the encounter after it. It may be refused."""
    edit = PreviewEdit(encounter)
    [outcome], _ = moves.apply(edit, move)
    return outcome, edit.encounter


def previewed(encounter: Encounter, unsettled: Iterable[Move]) -> Encounter:
    """The encounter as those moves would leave it. One that would be refused is left out."""
    for move in unsettled:
        with suppress(Refusal):
            _, encounter = tried(encounter, move)
    return encounter


class PreviewEdit(Edit):
    def __init__(self, encounter: Encounter) -> None:
        self._begin(encounter)

    def log(self, kind: str, text: str, status: str = DONE, target: int | None = None) -> int:
        self.logged.append(text)
        return 0


class Preview(Store):
    """One state of an encounter, for moves and questions on any thread. It has no log."""

    def __init__(self, path: Path, encounter: Encounter, alerts: Sequence[Alert] = ()) -> None:
        self.path = path
        self._encounter = encounter
        self._alerts = list(alerts)

    def close(self) -> None:
        pass

    def read(self) -> Encounter:
        return self._encounter

    @contextmanager
    def change(self) -> Iterator[Edit]:
        edit = PreviewEdit(self._encounter)
        yield edit
        self._encounter = edit.encounter

    def alerts(self) -> list[Alert]:
        return self._alerts
