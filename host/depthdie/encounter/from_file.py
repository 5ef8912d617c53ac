"""Putting the creatures of a file into the fight, beside those that are there or in their place."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from depthdie.encounter import game, health, roster, ties, turns
from depthdie.encounter.edit import Edit
from depthdie.encounter.facts import Dismissed
from depthdie.encounter.fields import Sheet, read_field
from depthdie.encounter.log import FREED, LOAD
from depthdie.encounter.model import Encounter, Fighter
from depthdie.encounter.move_record import Waypoint
from depthdie.encounter.names import who
from depthdie.encounter.pairing import for_new_fight
from depthdie.encounter.report import freed_dice
from depthdie.encounter.sheet import build
from depthdie.encounter.spread import free_places
from depthdie.encounter.teams import members, teams_of
from depthdie.errors import Refusal
from depthdie.notation import counted, listed, name_key
from shared_rules.creature import Creature


def load(
    edit: Edit,
    fighters: Sequence[Fighter],
    source: str,
    adding: bool = False,
    keep: Sequence[str] = (),
    rules: game.Choices | None = None,
    sheets: Mapping[str, Sheet] | None = None,
    at: str | None = None,
) -> None:
    """`fighters` come from `sheet.build`. Unless adding, they start the fight anew at round 1.

    That has the floor and the surface of `rules`, or none. The teams to `keep` stay as they are,
    and take only their places from their namesakes in the file. `sheets` has ties, by name.
    `at` takes the place of the file's squares.
    """
    encounter = edit.encounter
    had_dice = [one for one in encounter.fighters if one.dice]
    kept = {} if adding else _kept(encounter, keep)
    newcomers = [one for one in fighters if not _has_namesake(one, kept, source)]
    if not adding:
        _start_fight(edit, {one.id for one in kept.values()}, rules or {})
    health_words = health.follow_rules(edit)
    _take_places(edit, fighters, kept)
    roster.check_room(len(encounter.by_id) + len(newcomers))
    if place := at and read_field("at", at):
        newcomers = _placed_round(place, newcomers, encounter.creatures)
    added = roster.put_new(edit, newcomers)
    ids = {name_key(one.name): new.id for one, new in zip(newcomers, added, strict=True)}
    ties.apply(edit, sheets or {}, ids)
    words = f"{'Added' if adding else 'Loaded'} {counted(len(added), 'creature')} from {source}"
    teams = list(teams_of(kept.values()).values())
    words += f", and kept {len(kept)} of {listed(teams)}." if kept else "."
    words += f" The rules are {game.rules_words(encounter.table)}{health_words}" * (not adding)
    had = {pairing.device for one in had_dice for pairing in one.dice}
    words += roster.dice_back_words([f for f in added if f.dice and f.dice[0].device not in had])
    entry = roster.log_roster(edit, LOAD, words + roster.freed_words(encounter, had_dice))
    if not adding:
        edit.clear_alerts(entry)
    if freed := freed_dice(encounter, had_dice):
        edit.alert(FREED, entry, f"The load freed {freed}.")


def _placed_round(
    place: Waypoint, fighters: Sequence[Fighter], others: list[Creature]
) -> list[Fighter]:
    """In the free cubes nearest to it. With a bare square, each keeps its depth."""
    (x, y, z), taken, placed = place, list(others), []
    for _, [first, *alike] in groupby(fighters, _shape_of):
        if first.creature.body and not first.creature.placed:  # One square is not enough for it.
            placed += [first, *alike]
            continue
        there = build({"at": (x, y, first.creature.depth if z is None else z)}, first)
        places = free_places(there.creature, taken)
        group = [build({"at": next(places)}, one) for one in (first, *alike)]
        placed += group
        taken += [one.creature for one in group]
    return placed


def _shape_of(fighter: Fighter) -> object:
    creature = fighter.creature
    return creature.size, fighter.span, creature.body, creature.depth, creature.terrain


def _kept(encounter: Encounter, teams: Sequence[str]) -> dict[str, Fighter]:
    """By name. Where other fights share the party, it always stays."""
    kept = [one for team in teams for one in members(encounter, team)]
    kept += [f for f in encounter.fighters if f.of_party and encounter.table.has_closed_fights]
    return {name_key(one.name): one for one in kept}


def _has_namesake(fighter: Fighter, kept: Mapping[str, Fighter], source: str) -> bool:
    namesake = kept.get(name_key(fighter.name))
    if namesake and name_key(namesake.team) != name_key(fighter.team):
        raise Refusal(
            f"{namesake.name} of {namesake.team} is kept, and {source} has that name in "
            f"{fighter.team}. Give it the same team there, or another name."
        )
    return namesake is not None


def _take_places(edit: Edit, fighters: Sequence[Fighter], kept: Mapping[str, Fighter]) -> None:
    """Of what a file gives for a kept creature, only what belongs to the fight is taken."""
    encounter, unlike = edit.encounter, []
    for one in (one for one in fighters if name_key(one.name) in kept):
        now = _in_place_of(one, encounter.by_id[kept[name_key(one.name)].id])
        init = one.init if encounter.table.has_closed_fights else None
        encounter.put(now._replace(hidden=now.hidden or one.hidden, init=init))
        if one.max_hp not in (None, now.max_hp) or one.ac not in (None, now.ac):
            unlike.append(now)
    if unlike:
        edit.remarks.append(
            f"Kept the hit points and AC of {who(unlike)}, though the file has others. "
            "`depthdie set` changes them."
        )


def _in_place_of(in_file: Fighter, kept: Fighter) -> Fighter:
    """What its die did at another depth belongs to the last fight."""
    there, own = in_file.creature, kept.creature
    if there.placed and there.body:
        kept = build({"body": there.body, "torn": True}, kept)
    elif there.placed and (own.placed or not own.body):
        kept = build({"at": there.at}, kept)
    elif there.depth:
        kept = build({"depth": there.depth}, kept)
    has_stayed = [z for _, _, z in kept.anchors] == [z for _, _, z in own.body or (own.at,)]
    return kept if has_stayed else kept._replace(dice=tuple(map(for_new_fight, kept.dice)))


def _start_fight(edit: Edit, kept: set[int], rules: game.Choices) -> None:
    encounter = edit.encounter
    roster.take_out(encounter, [one for one in encounter.fighters if one.id not in kept])
    for one in encounter.fighters:
        encounter.put(one._replace(init=None))
        edit.record(Dismissed(one.id, this_turn=True))
    table = game.under(
        encounter.table._replace(floor=None, surface=None, ground=0, areas=()), rules
    )
    encounter.table = table._replace(fight=table.unused_fight, round=1, active=None, rank=None)
    turns.end_turn(edit)
