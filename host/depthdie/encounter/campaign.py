"""The campaign's fights. Only the open one is in the `Encounter`, so no other reaches a player."""

from collections.abc import Iterable

from depthdie.encounter import closed_fights, roster, rows
from depthdie.encounter.edit import Edit
from depthdie.encounter.facts import Progress, Resumed
from depthdie.encounter.fields import words_for
from depthdie.encounter.log import OPEN
from depthdie.encounter.model import Encounter, Fighter, SavedFight, Table, name_key
from depthdie.encounter.names import chosen, found, replaced
from depthdie.encounter.numbering import numbered
from depthdie.encounter.pairing import for_new_fight, set_dice_aside, with_dice_back
from depthdie.encounter.report import turn_words
from depthdie.encounter.sheet import build
from depthdie.errors import Refusal
from depthdie.notation import counted, quoted

MAX_FIGHTS = 500
_LISTS_THEM = "`depthdie fights` lists them"
# The keys of a row that belong to a fight. For one of the party, all others belong to the campaign.
_OF_THE_FIGHT = ("anchors", "placed", "init", "hidden", "team", "look", "carrier", "shared_span")


def rename(edit: Edit, name: str) -> None:
    table, name = edit.encounter.table, words_for("name")(name)
    if (other := found(table.fights, name)) and other.state:
        raise _name_taken(other.name)
    fights = tuple(one if one.state else SavedFight(name) for one in table.fights)
    edit.encounter.table = table._replace(fights=fights)
    edit.log("fights", f"Renamed the fight {table.name} to {name}.")


def delete(edit: Edit, name: str) -> None:
    table = edit.encounter.table
    fight = chosen(table.fights, name, "fight", f"{_LISTS_THEM}.")
    if not found(table.fights, name):
        raise Refusal(f"{quoted(name)} is only a part of a name. Type all of {fight.name}.")
    if not fight.state:
        raise Refusal(f"{fight.name} is open. Open another fight first.")
    edit.encounter.table = table._replace(fights=tuple(f for f in table.fights if f is not fight))
    edit.log("fights", f"Deleted the fight {fight.name}.")


def open_new(edit: Edit, name: str) -> None:
    """It has the rules of the one that was open, and the party with no squares."""
    table, name = edit.encounter.table, words_for("name")(name)
    if other := found(table.fights, name):
        raise _name_taken(other.name)
    if len(table.fights) >= MAX_FIGHTS:
        raise Refusal(f"A campaign has at most {MAX_FIGHTS} fights. Delete one first.")
    fresh = Table(table.unused_fight, rules=table.rules, limit=table.limit, pull=table.pull)
    _switch(edit, name, Encounter("", fresh, {}))
    party = len(edit.encounter.by_id)
    who = f"It has {party} of the party, with no squares." if party else "It is empty."
    edit.clear_alerts(roster.log_roster(edit, OPEN, f"Opened a new fight, {name}. {who}"))


def open_saved(edit: Edit, name: str) -> None:
    encounter = edit.encounter
    fight = chosen(encounter.table.fights, name, "fight", f"{_LISTS_THEM}, and --new starts one.")
    if not fight.state:
        return
    saved, alerts = closed_fights.read(edit, fight.state)
    _switch(edit, fight.name, saved)
    count, round = counted(len(encounter.by_id), "creature"), encounter.table.round
    turn = f" {turn_words(encounter)}" * encounter.running
    entry = roster.log_roster(edit, OPEN, f"Opened {fight.name}: round {round}, {count}.{turn}")
    edit.clear_alerts(entry)
    for alert in reversed(alerts):
        edit.alert(alert.kind, int(alert.subject), alert.text, alert.fighter, cause=entry)


def _name_taken(name: str) -> Refusal:
    return Refusal(f"There is already a fight named {name}. Choose another name, or open that one.")


def _switch(edit: Edit, name: str, saved: Encounter) -> None:
    encounter, was = edit.encounter, edit.encounter.copy()
    closed = SavedFight(was.table.name, closed_fights.write(edit))
    set_dice_aside(encounter, was.fighters)
    encounter.by_id.clear()
    encounter.table = saved.table._replace(
        turn=edit.new_turn_number(),  # So that an OK from the other fight passes no turn here.
        turn_before_hidden=None,
        freed=encounter.table.freed,
        spells=was.table.spells,
        fights=replaced(replaced(was.table.fights, closed), SavedFight(name)),
        last_fight=max(was.table.fight, was.table.last_fight),
    )
    party, others = _party_in(edit, was, saved)
    roster.check_room(len(party) + len(others))
    taken = {name_key(one.name) for one in party}
    every_name = taken | {name_key(one.name) for one in others}
    for one in party:
        _resume(edit, one, was.by_id.get(one.id))
    for one in others:
        if name_key(one.name) in taken:
            [new_name] = numbered(every_name, one.name, 1)
            edit.reminders.append(f"The party has a {one.name} now, so the other is {new_name}.")
            one = build({"name": new_name}, one)
        _resume(edit, one, None)
    _deal_dice(encounter, [one.id for one in (*party, *others)])


def _party_in(edit: Edit, was: Encounter, saved: Encounter) -> tuple[list[Fighter], list[Fighter]]:
    """Those who come from the campaign, each as it is now; and the fight's other creatures."""
    spare = {one.id: one for one in was.fighters if one.of_party and one.id not in saved.by_id}
    by_name = {name_key(one.name): one for one in spare.values()}
    party, others, is_shared = [], [], False
    for there in saved.fighters:
        latest = was.by_id.get(there.id)
        if not latest and there.of_party and (latest := by_name.get(name_key(there.name))):
            del spare[latest.id]
        is_shared |= latest is not None
        if latest or there.of_party:
            party.append(_as_in(saved, latest or _last_known(edit, there), there))
        else:
            others.append(there)
    if is_shared or not party:  # Else that fight has a party of its own.
        joining = (one for one in spare.values() if one.id not in saved.table.left)
        party += map(_with_no_square, joining)
    return party, others


def _last_known(edit: Edit, fighter: Fighter) -> Fighter:
    """One that is not in the open fight may have been hurt in another, before it left that."""
    for entry, _ in edit.past.about(fighter.id, most=1):
        before, _ = edit.past.change_of(fighter.id, entry.id, edit.encounter.rules) or (None, None)
        return (before or fighter)._replace(dice=())
    return fighter


def _as_in(saved: Encounter, latest: Fighter, there: Fighter) -> Fighter:
    if len(latest.creature.body or ()) != len(there.creature.body or ()):  # It has changed shape.
        return _with_no_square(latest)._replace(id=there.id, init=there.init)
    old = rows.fighter_row(there)
    row = rows.fighter_row(latest) | {key: old[key] for key in _OF_THE_FIGHT}
    return rows.read_fighter(there.id, row, saved.rules)._replace(progress=there.progress)


def _with_no_square(fighter: Fighter) -> Fighter:
    level = {"segment_depths": [0] * len(fighter.anchors)} if fighter.creature.body else {}
    loose = fighter._replace(progress=Progress(), carrier=None, shared_span=None)
    return build({"at": None, "depth": 0, "init": None, **level}, loose)


def _resume(edit: Edit, fighter: Fighter, before: Fighter | None) -> None:
    """Only a fact may change the progress of one that stays in the encounter."""
    progress = fighter.progress._replace(take_backs=0)
    edit.encounter.put(fighter._replace(progress=before.progress if before else progress))
    if before:
        edit.record(Resumed(fighter.id, progress))


def _deal_dice(encounter: Encounter, ids: Iterable[int]) -> None:
    """The first to have had a die keeps it, and a name with none gets the one that it last had."""
    held: set[str] = set()
    for one in [encounter.by_id[id] for id in ids]:
        dice = tuple(for_new_fight(pairing) for pairing in one.dice if pairing.device not in held)
        held.update(pairing.device for pairing in dice)
        encounter.put(one._replace(dice=dice))
    freed = tuple(die for die in encounter.table.freed if die.device not in held)
    encounter.table = encounter.table._replace(freed=freed)
    for one in encounter.fighters:
        if not one.dice:
            encounter.put(with_dice_back(encounter, one))
