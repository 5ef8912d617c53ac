"""The players' links. Their secrets are the user's, so no undo or backup brings one back."""

import secrets
from typing import NamedTuple

from depthdie import private
from depthdie.encounter.model import Encounter, Fighter
from depthdie.notation import name_key

_SECRET_BYTES = 16
_OF_SEAT = "encounter = ? AND name = ? AND team = ? AND fight = ? AND fighter = ?"


class Seat(NamedTuple):
    """Whose a link is. One of the party keeps it, by name, from fight to fight."""

    name: str  # Both are `name_key`s.
    team: str
    fight: int = 0  # For any other creature: the fight that the link lasts for, and its serial.
    serial: int = 0  # A creature from before 0.3.0 has none, so this is its id.

    @classmethod
    def of(cls, fighter: Fighter, encounter: Encounter) -> "Seat":
        only = () if fighter.of_party else (encounter.table.fight, fighter.serial or fighter.id)
        return cls(name_key(fighter.name), name_key(fighter.team), *only)

    def fighter(self, encounter: Encounter) -> Fighter | None:
        found = encounter.find(self.name)
        is_it = found and Seat.of(found, encounter) == self and not found.creature.terrain
        return found if is_it else None


SCREEN = Seat("", "")  # No creature has an empty name.


def seated(encounter: Encounter, team: str) -> list[Fighter]:
    """Those of the players' team who are offered a link."""
    of_team = (one for one in encounter.fighters if name_key(one.team) == name_key(team))
    return [one for one in of_team if not one.creature.terrain]


def secrets_of(encounter: Encounter, seats: list[Seat]) -> list[str]:
    """The secret in each seat's link, which is made on first use."""
    keys = [(encounter.id, *seat) for seat in seats]
    with private.records() as db:
        db.executemany(
            "REPLACE INTO links SELECT ?, ?, ?, ?, ?, ? "
            f"WHERE NOT EXISTS (SELECT 1 FROM links WHERE {_OF_SEAT})",
            ((*key, secrets.token_urlsafe(_SECRET_BYTES), *key) for key in keys),
        )
        query = f"SELECT secret FROM links WHERE {_OF_SEAT}"
        return [db.execute(query, key).fetchall()[0][0] for key in keys]


def seat_with(encounter: Encounter, secret: str) -> Seat | None:
    """None if the link is unknown, revoked, or was for another fight."""
    with private.records() as db:
        found = db.execute(
            "SELECT name, team, fight, fighter FROM links "
            "WHERE encounter = ? AND secret = ? AND fight IN (0, ?)",
            (encounter.id, secret, encounter.table.fight),
        ).fetchall()
    seats = (Seat(*row) for row in found)  # Two, for one who has left the party. See `follow`.
    return max(seats, key=lambda seat: bool(seat.fighter(encounter)), default=None)


def revoke(encounter: Encounter, name: str | None) -> int:
    """Deletes the links of that name on any team, or with None all. Returns how many."""
    chosen = "SELECT DISTINCT secret FROM links WHERE encounter = ? AND name = coalesce(?, name)"
    with private.records() as db:
        db.execute("UPDATE upgraded SET entries = NULL WHERE encounter = ?", (encounter.id,))
        found = db.execute(chosen, (encounter.id, name and name_key(name))).fetchall()
        db.executemany("DELETE FROM links WHERE secret = ?", found)
    return len(found)


def follow(encounter: Encounter, was: Fighter, now: Fighter) -> None:
    """A link stays with a creature whose name or team changes.

    One who leaves the party, as under a charm, also keeps it for the next fight.
    """
    change = "UPDATE OR REPLACE links SET name = ?, team = ?, fight = ?, fighter = ?"
    if was.of_party and not now.of_party:
        change = "REPLACE INTO links SELECT encounter, ?, ?, ?, ?, secret FROM links"
    if private.path().exists():
        with private.records() as db:
            seats = (*Seat.of(now, encounter), encounter.id, *Seat.of(was, encounter))
            db.execute(f"{change} WHERE {_OF_SEAT}", seats)
