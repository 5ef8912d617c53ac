"""Teams. Any word can be one, so a typing mistake would turn an ally into a foe."""

import unicodedata
from collections.abc import Iterable, Sequence
from itertools import combinations, count

from depthdie.encounter.model import PARTY, Encounter, Fighter
from depthdie.errors import Refusal, did_you_mean
from depthdie.notation import listed, name_key, quoted

FIXED_LOOKS = {PARTY: 0, "foes": 1}  # The same in every encounter.
_MOST_COMPARED = 12


def teams_of(fighters: Iterable[Fighter]) -> dict[str, str]:
    """Each team as it was first spelt, by its `name_key`."""
    teams: dict[str, str] = {}
    for fighter in fighters:
        teams.setdefault(name_key(fighter.team), fighter.team)
    return teams


def assign_looks(fighters: Sequence[Fighter]) -> dict[str, int]:
    """The number of each team's mark and colour, by `name_key`. As with tags, the hidden yield."""
    looks = dict(FIXED_LOOKS)
    taken = set(looks.values())
    for hidden in (False, True):
        choosing = [one for one in fighters if one.hidden == hidden and not one.creature.terrain]
        free = (look for look in count() if look not in taken)
        for one in sorted(choosing, key=lambda one: one.look is None or one.look in taken):
            if name_key(one.team) not in looks:
                look = next(free) if one.look is None or one.look in taken else one.look
                looks[name_key(one.team)] = look
                taken.add(look)
    return looks


def members(encounter: Encounter, team: str) -> list[Fighter]:
    if found := [one for one in encounter.fighters if name_key(one.team) == name_key(team)]:
        return found
    hint = did_you_mean(team[:70], teams_of(encounter.fighters).values())
    raise Refusal(f"Nobody is of the team {quoted(team)}.{hint or ' `depthdie show` lists them.'}")


def team_notices(before: Iterable[Fighter], after: Iterable[Fighter]) -> list[str]:
    """Notices on new teams: one that is spelt almost like another, or a third or later one."""
    known, teams = (teams_of(f for f in each if not f.creature.terrain) for each in (before, after))
    names = [*known.values(), *(teams[key] for key in teams if key not in known)]
    names = [name for name in names if name_key(name) in teams][:_MOST_COMPARED]
    notices = [
        f"{quoted(first)} and {quoted(second)} are two teams, and so foes. "
        "If they are one, spell them alike."
        for first, second in combinations(names, 2)
        if name_key(second) not in known and _are_alike(first, second)
    ]
    return notices + [
        f"{quoted(name)} is a team of its own, and so a foe to "
        f"{'both ' * (place == 2)}{listed(list(map(quoted, names[:place])))}."
        for place, name in enumerate(names)
        if place >= 2 and name_key(name) not in known
    ]


def _are_alike(first: str, second: str) -> bool:
    from difflib import SequenceMatcher

    a, b = (unicodedata.normalize("NFKC", name_key(team)) for team in (first, second))
    numbered = any(character.isdigit() for character in a + b)
    return not numbered and SequenceMatcher(None, a, b).ratio() >= 0.8
