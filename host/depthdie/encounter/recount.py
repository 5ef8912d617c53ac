"""Counts a creature's turn again, from the facts of the log that are still in force."""

from collections.abc import Iterable, Iterator

from depthdie.encounter.edit import Edit
from depthdie.encounter.facts import BothCount, BuiltOn, Fact, Moved, Progress, TurnEnded
from depthdie.encounter.log import DONE, OPEN, SHIFT, Entry


def recounted(edit: Edit, fighter: int, since: int, without: int = 0) -> Progress:
    """Its progress now. Only entries from `since` on can differ from when they were made."""
    progress, facts = _history(edit, fighter, since, without)
    for _, fact in facts:
        progress = fact.applied_to(progress)
    return progress


def as_turn_ended(edit: Edit, fighter: int, end: int) -> Progress:
    """Its progress in the turn that this entry ended, with any moves that were heard of late."""
    progress, facts = _history(edit, fighter, end)
    for entry, fact in facts:
        if entry == end and isinstance(fact, TurnEnded):
            break
        progress = fact.applied_to(progress)
    for _, fact in facts:
        if isinstance(fact, Moved) and fact.late and fact.late.end == end:
            progress = fact._replace(late=None).applied_to(progress)
    return progress


def _history(
    edit: Edit, fighter: int, since: int, without: int = 0
) -> tuple[Progress, Iterator[tuple[int, Fact]]]:
    """A progress to start from, and the facts that follow it, each with its entry."""
    entries = edit.past.about(fighter, after=since - 1)[::-1]
    # A row is out of date, if an entry from before it has been undone since.
    if (earliest := min(entry.target or since for entry, _ in entries)) < since:
        return _history(edit, fighter, earliest, without)
    changes = (edit.past.change_of(fighter, entry.id, edit.encounter.rules) for entry, _ in entries)
    first = next(filter(None, changes), [edit.encounter.by_id[fighter]])[0]
    void = {without, *(entry.id for entry, _ in entries if not entry.in_force)}
    void |= _of_another_fight((entry for entry, _ in entries), void)
    facts = [
        (entry.id, fact)
        for entry, own in entries
        if entry.id not in void
        for fact in own or [BuiltOn(fighter)] * (entry.status == DONE and entry.kind != SHIFT)
    ]
    both = {fact.entry for _, fact in facts if isinstance(fact, BothCount)}
    revised = ((entry, _revised(fact, void, entry in both)) for entry, fact in facts)
    return first.progress if first else Progress(), revised


def _of_another_fight(entries: Iterable[Entry], void: set[int]) -> set[int]:
    """Those made under an `open` that is now undone, or while one that now stands was undone."""
    opens, astray, found = set(), set(), set()
    for entry in entries:
        if entry.kind == OPEN:
            opens.add(entry.id)
            astray |= {entry.id} & void
        elif entry.target in opens:  # An undo or a redo.
            astray ^= {entry.target}
        if astray:
            found.add(entry.id)
    return found


def _revised(fact: Fact, void: set[int], both_count: bool) -> Fact:
    """A move is not late if its turn's end is undone, and overrules nothing if both count."""
    if not isinstance(fact, Moved):
        return fact
    late = None if fact.late and fact.late.end in void else fact.late
    return fact._replace(late=late, die_count=None if both_count else fact.die_count)
