"""What all the verbs share: the open encounter, their answer and their refusals."""

import os
from collections.abc import Callable, Iterable
from functools import cached_property, wraps
from pathlib import Path
from typing import Any, ParamSpec, Self, TypeVar

from depthdie.encounter.edit import Edit
from depthdie.encounter.store import Store
from depthdie.errors import Refusal
from depthdie.notation import parse_whole
from shared_rules import RuleError
from shared_rules.creature import Creature

Data = dict[str, Any]
FileName = str | os.PathLike[str]
_Arguments = ParamSpec("_Arguments")
_Whole = TypeVar("_Whole", int, int | None)


class Misuse(Refusal):
    """Arguments that don't go together. The message has their names in backticks."""


class Answer:
    """What a verb returns. `data` and `warnings` may be functions, which run on first use."""

    def __init__(
        self,
        data: Data | Callable[[], Data],
        lines: Iterable[str],
        warnings: Iterable[str] | Callable[[], Iterable[str]] = (),
        remarks: Iterable[str] = (),
    ) -> None:
        self._data = data
        self._warnings = warnings
        self.lines = list(lines)  # The answer, for people.
        self.remarks = list(remarks)  # Notes on how the input was read.

    @cached_property
    def data(self) -> Data:
        """What `--json` prints."""
        return self._data() if callable(self._data) else self._data

    @cached_property
    def warnings(self) -> list[str]:
        return list(self._warnings() if callable(self._warnings) else self._warnings)

    def __repr__(self) -> str:
        return f"<Answer {' '.join(self.lines)!r}>"


class OpenEncounter:
    """The base of each group of verbs."""

    def __init__(self, encounter: FileName | Store) -> None:
        if not isinstance(encounter, Store):
            encounter = Store(Path(encounter).expanduser().absolute())
        self.store = encounter

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.store.close()


def verb(method: Callable[_Arguments, Answer]) -> Callable[_Arguments, Answer]:
    """Marks a method as a verb, which raises `Refusal` where the rules raise `RuleError`."""

    @wraps(method)
    def wrapper(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> Answer:
        try:
            return method(*args, **kwargs)
        except RuleError as error:
            raise Refusal(str(error)) from error

    return wrapper


def whole(number: _Whole) -> _Whole:
    """Returns the number, or refuses one that is not whole, such as a script's 1.5."""
    return None if number is None else parse_whole(str(number))


def names_of(creatures: Iterable[Creature]) -> list[str]:
    return [creature.name for creature in creatures]


def answer_on_encounter(edit: Edit, otherwise: str = "", warnings: Iterable[str] = ()) -> Answer:
    """The answer to a change: its log entries, or else `otherwise`. The JSON is `show`'s."""
    from depthdie.encounter import report  # A verb that changes nothing need not load it.

    lines = edit.logged or [otherwise]
    return Answer(lambda: report.encounter_json(edit.encounter), lines, warnings)
