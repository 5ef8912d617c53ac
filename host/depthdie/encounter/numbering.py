"""The numbers of creatures that are added with a count."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from depthdie.encounter.fields import read_field
from depthdie.encounter.model import Encounter, Fighter, stem_of
from depthdie.encounter.sheet import build
from depthdie.notation import name_key


def numbered(taken: Iterable[str], name: str, count: int) -> list[str]:
    """`count` numbered names that follow on from those `taken`, given as their `name_key`s."""
    pattern = re.compile(re.escape(name_key(name)) + "([0-9]{1,9})")
    found = map(pattern.fullmatch, taken)
    last = max((int(match[1]) for match in found if match), default=0)
    return [read_field("name", f"{name}{last + n}") for n in range(1, count + 1)]


def with_hidden_last(encounter: Encounter, newcomers: Sequence[Fighter]) -> list[Fighter]:
    """The newcomers, the visible ones with the lowest numbers. Eel3 would tell of an Eel1.

    Each trades names with a hidden one that `may_renumber`, which may be in the encounter already.
    """
    known = encounter.fighters
    unseen = (one._replace(may_renumber=True) if _hides_a_number(one) else one for one in newcomers)
    everybody = [*known, *unseen]
    by_stem: defaultdict[str, list[int]] = defaultdict(list)  # Places in `everybody`.
    for place, one in enumerate(everybody):
        if one.may_renumber:
            by_stem[stem_of(one.name)].append(place)
    for places in by_stem.values():
        names = sorted((everybody[i].name for i in places), key=lambda n: (len(n), name_key(n)))
        visible = [i for i in places if not everybody[i].hidden]
        lowest = names[: len(visible)]
        displaced = [i for i in places if everybody[i].hidden and everybody[i].name in lowest]
        freed = [everybody[i].name for i in visible if everybody[i].name not in lowest]
        for place, name in zip(visible + displaced, lowest + freed, strict=True):
            one = build({"name": name}, everybody[place])
            everybody[place] = one._replace(may_renumber=one.hidden)
    for one in everybody[: len(known)]:
        encounter.put(one)
    return everybody[len(known) :]


def _hides_a_number(fighter: Fighter) -> bool:
    return fighter.hidden and stem_of(fighter.name) != name_key(fighter.name)
