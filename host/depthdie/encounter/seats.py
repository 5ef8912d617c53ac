"""The secrets in the players' links. They are no part of the log, so no undo brings one back."""

import secrets
from typing import NamedTuple

from depthdie.encounter.edit import Edit
from depthdie.encounter.model import Encounter, Fighter, name_key
from depthdie.encounter.store import Store

_SECRET_BYTES = 16


class Seat(NamedTuple):
    """Whose a link is. A name lasts into the next fight; the team keeps a foe of that name out."""

    name: str  # Both are `name_key`s.
    team: str

    @classmethod
    def of(cls, fighter: Fighter) -> "Seat":
        return cls(name_key(fighter.name), name_key(fighter.team))

    def fighter(self, encounter: Encounter) -> Fighter | None:
        found = encounter.find(self.name)
        return found if found and Seat.of(found) == self and not found.creature.terrain else None


SCREEN = Seat("", "")  # No creature has an empty name.


def secret_of(edit: Edit, seat: Seat) -> str:
    """The secret in a seat's link, which is made on first use."""
    new = secrets.token_urlsafe(_SECRET_BYTES)
    edit.db.execute("INSERT OR IGNORE INTO seats VALUES (?, ?, ?)", (*seat, new))
    found = edit.db.execute("SELECT secret FROM seats WHERE name = ? AND team = ?", seat)
    return str(found.fetchall()[0][0])


def revoke(edit: Edit, name: str | None) -> int:
    """Deletes the links of that name on any team, or with None all. Returns how many."""
    key = name and name_key(name)
    return edit.db.execute("DELETE FROM seats WHERE name = coalesce(?, name)", (key,)).rowcount


def by_secret(store: Store) -> dict[str, Seat]:
    rows = store.query("SELECT secret, name, team FROM seats")
    return {str(secret): Seat(str(name), str(team)) for secret, name, team in rows}


def note_address(edit: Edit, address: str) -> None:
    edit.db.execute("UPDATE encounter SET address = ?", (address,))


def last_address(store: Store) -> str:
    """Where the pages were last served, such as `http://192.168.1.20:8420/`; or an empty text."""
    return str(store.query("SELECT address FROM encounter")[0][0])
