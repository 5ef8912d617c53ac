"""What a front end gives a typed verb: its encounter, and somewhere to answer."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, TypeVar

import click

from depthdie.api.base import Answer, OpenEncounter

if TYPE_CHECKING:
    from rich.text import Text

Part = TypeVar("Part", bound=OpenEncounter)


class Shell(ABC):
    as_json = False

    def open(self, part: type[Part]) -> Part:
        """Opens the encounter with one group of `Fight`'s verbs, until the verb ends."""
        opened = part(encounter_path())
        click.get_current_context().call_on_close(opened.close)
        return opened

    @abstractmethod
    def tell(self, answer: Answer) -> None: ...

    @abstractmethod
    def draw(self, page: "Callable[[int], Iterable[Text]]") -> None:
        """Shows the lines that `page` gives for a width."""

    @abstractmethod
    def write(self, text: str) -> None:
        """Shows a file's text, as it is."""

    @abstractmethod
    def pasted(self) -> BinaryIO:
        """What the user pastes or pipes."""

    @abstractmethod
    def pair_by_ok(
        self, names: Sequence[str], segment: int, keep_depth: bool, ports: Sequence[str]
    ) -> None: ...


def encounter_path(ctx: click.Context | None = None) -> Path:
    given = (ctx or click.get_current_context()).find_root().params.get("encounter")
    if given:
        return Path(given).expanduser()
    import platformdirs

    return platformdirs.user_data_path("depthdie", appauthor=False) / "encounter.db"
