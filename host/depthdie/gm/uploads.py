"""Files that the page sends: a line of JSON that names them, and then their bytes."""

import io
import json
from pathlib import PurePath
from typing import Any

from depthdie import files
from depthdie.api import Fight
from depthdie.api.base import Data
from depthdie.encounter.model import PARTY
from depthdie.gm.words import lines_of
from depthdie.notation import square_name

LONGEST = files.MAX_TABLE_BYTES + 2**20  # With room for the picks.


class Upload:
    def __init__(self, body: bytes) -> None:
        stream = io.BytesIO(body)
        self._head: dict[str, Any] = json.loads(stream.readline())
        self.fight = self._head.get("fight")
        self._files = [_named(name, stream.read(size)) for name, size in self._head["files"]]
        self._sheet = [self._head["sheet"]] if self._head.get("sheet") else []

    def contents(self, fight: Fight) -> Data:
        return fight.contents(*self._files, sheet=self._sheet).data

    def load(self, fight: Fight) -> Data:
        """Unless it is to `add`, it is the whole fight but for the party."""
        head = self._head
        add, square = bool(head.get("add")), head.get("at")
        keeps = not add and any(one.of_party for one in fight.store.read().fighters)
        answer = fight.load(
            *self._files,
            add=add,
            keep=[PARTY] * keeps,
            pick=head.get("pick", ()),
            sheet=self._sheet,
            team=head.get("team") or None,
            hidden=bool(head.get("hidden")),
            at=square and square_name((square[0], square[1], 0)),
        )
        return {"lines": lines_of(answer)}


def _named(name: str, data: bytes) -> io.BytesIO:
    """The name only tells the format. Nothing is opened by it."""
    stream = io.BytesIO(data)
    stream.name = PurePath(name).name
    return stream
