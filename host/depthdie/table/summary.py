"""The selected creature, a blast and the log, in words."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rich.text import Text

from depthdie.desk.alerts import paired_fighters
from depthdie.encounter import blasts, explain, game, riders
from depthdie.encounter.area_words import area_words
from depthdie.encounter.entering import entering_words
from depthdie.encounter.hit_points import hp_words
from depthdie.encounter.log import DONE, UNDONE, Entry
from depthdie.encounter.model import Fighter
from depthdie.encounter.path import FLOAT, FORCED, entered
from depthdie.encounter.preview import tried
from depthdie.encounter.report import cautions, condition_words, fight_title, position_and_height
from depthdie.encounter.strikes import travel_words
from depthdie.link.faults import fault_words
from depthdie.notation import counted, cube_name, depth_name, listed, some
from depthdie.table.screen_buffer import plain
from depthdie.table.state import ViewState
from depthdie.views import Piece, Scene, theme
from depthdie.views.spots import has_a_foe_near
from shared_rules.areas import Area, DepthBlast
from shared_rules.rule_sets import ENDLESS_BLUE

_MOST_NAMED = 30


def headline(state: ViewState) -> Text:
    """The top line's left part. The most useful comes first: a narrow screen cuts the end off."""
    scene = state.scene
    piece = scene.by_id.get(state.selected or 0)
    if piece is None:
        return Text("depthdie", theme.STRONG)
    creature, creatures = piece.creature, scene.encounter.creatures
    name, where = _whereabouts(piece.fighter, state.segment)
    line = Text.assemble(
        (piece.label, piece.style),
        (f" {theme.cropped_name(plain(name), 24)} {where}", theme.STRONG),
    )
    ac = [f"AC {piece.fighter.ac}"] * (piece.fighter.ac is not None)
    if states := ac + _states(piece.fighter):
        line.append(plain(f"  {', '.join(states)}"), theme.STRONG)
    flanks = scene.flanks_of(creature)
    if made := [flank for flank in flanks if flank.victim is not creature]:
        allies = [one.name for f in made for one in (f.first, f.second) if one is not creature]
        with_whom = f"with {_some(allies)}" if allies else "alone"
        victims = _some([flank.victim.name for flank in made])
        line.append(plain(f"  flanks {victims} {with_whom}"), theme.GOOD)
    # This matters less, since the maps also mark a creature that is flanked.
    if suffered := [flank for flank in flanks if flank.victim is creature]:
        names = [one.name for flank in suffered for one in (flank.first, flank.second)]
        line.append(plain(f"  flanked by {_some(names)}"), theme.BAD)
    if scene.too_crowded:
        line.append("  too crowded for flanks: ask :flanks NAME", theme.FAINT)
    elif spots := state.spots.of(scene, piece.id):
        cube, victims_there = next(iter(spots.items()))
        more = f" (1 of {len(spots)})" * (len(spots) > 1)
        line.append("  ").append(theme.SPOT, theme.ON_SPOT)
        line.append(plain(f" {cube_name(cube)} could flank {victims_there[0]}{more}"))
    elif not (flanks or explain.left_out(creatures)) and has_a_foe_near(creature, creatures):
        line.append("  no flanks", theme.FAINT)
    return line


def statuses(state: ViewState) -> list[Text]:
    """Whose turn it is, the round and the dice; then shorter forms of that."""
    online = sum(die.online for die in state.report.dice)
    dice = {0: "no dice", 1: "1 die"}.get(online, f"{online} dice")
    paired = {one.device for fighter in paired_fighters(state.stored) for one in fighter.dice}
    if spare := sum(die.online and die.id not in paired for die in state.report.dice):
        dice += f", {spare} spare"
    stored = state.stored
    words = Text.assemble((f"Round {stored.table.round}", theme.STRONG))
    rules = f" · {fight_title(stored.table)}{game.short_words(stored.table)}"
    if stored.rules is not ENDLESS_BLUE:  # Only the default rules' name may be left out.
        words, rules = words + rules, ""
    if not stored.active:
        return [words + f"{rules} · {dice}", words + f" · {dice}", words]
    turn = Text.assemble((f"{_short(stored.active)}'s turn", theme.POINTED_AT))
    if stored.active.dying:
        turn.append(" ").append("DYING", theme.ALARM)
    up_next = stored.up_next
    words = Text.assemble(turn, f", then {_short(up_next)}" if up_next else "", " · ", words)
    return [words + f"{rules} · {dice}", words + f" · {dice}", words, turn]


def under_way(state: ViewState) -> Text:
    """Each move that has yet to settle, on the keys or on a die: its feet, strikes and warnings."""
    shown, draft = state.scene.encounter, state.draft
    if shown is state.stored:
        return Text()
    parts = []
    for fighter in shown.by_id.values():
        if fighter is (stored := state.stored.by_id[fighter.id]) or fighter.carrier:
            continue
        before = stored.anchors
        moved = [n for n, cube in enumerate(fighter.anchors, 1) if cube != before[n - 1]]
        if not moved:
            continue
        name, where = _whereabouts(fighter, moved[0] if len(moved) < len(before) else None)
        words = f"{name} to {where}:{travel_words(shown, fighter)}"
        if draft and draft.why in (FLOAT, FORCED) and draft.fighter == fighter.id:
            words = tried(state.stored, draft)[0].words
        parts.append(Text(plain(words)))
        paths = (one.progress.path for one in riders.moving_with(shown, fighter))
        warnings = entering_words(shown, [each for one in paths for each in entered(one)])
        warnings += cautions(shown, fighter)
        parts += [Text(plain(text), theme.CAUTION) for text in warnings]
    return Text(" ").join(parts)


def details(state: ViewState, why: bool = False) -> list[Text]:
    piece = state.scene.by_id.get(state.selected or 0)
    return [Text(plain(line)) for line in _details(state, piece, why)] if piece else []


def _details(state: ViewState, piece: Piece, why: bool) -> Iterator[str]:
    fighter, creature = piece.fighter, piece.creature
    con = "no Con" if fighter.con is None else f"Con {fighter.con}"
    yield f"{creature.size.capitalize()}, {fighter.team}, {con}, reach {creature.reach_feet} ft."
    facts = [
        *[f"AC {fighter.ac}"] * (fighter.ac is not None),
        f"Initiative {'none' if fighter.init is None else fighter.init}",
        f"bonus {fighter.init_bonus:+d}",
        "no hit points" if fighter.hp is None else hp_words(fighter),
        "no speed" if fighter.speed is None else f"speed {fighter.speed} ft",
    ]
    yield ", ".join(facts + _states(fighter)) + "."
    yield from fighter.notes.splitlines()
    yield from _ties(state.scene, fighter)
    if fighter.progress.path:
        yield f"Moved{travel_words(state.scene.encounter, fighter)}"
    if not creature.placed:
        way_out = "" if creature.body else " Press m to give it one."
        yield f"It has no square, so there is no telling its flanks.{way_out}"
    for flank in state.scene.flanks_of(creature)[:_MOST_NAMED]:
        yield explain.why(flank).removeprefix("Yes. ") if why else explain.flank_words(flank) + "."
    by_victim: dict[str, list[str]] = {}
    for cube, victims in state.spots.of(state.scene, piece.id).items():
        for victim in victims:
            by_victim.setdefault(victim, []).append(cube_name(cube))
    for victim, cubes in by_victim.items():
        yield f"{theme.SPOT} Could flank {victim} from {_some(cubes, _MOST_NAMED if why else 5)}."
    statuses = {die.id: die for die in state.report.dice}
    for pairing in fighter.dice:
        die = statuses.get(pairing.device)
        status = die.absence if die else "lost"
        if die and die.online:
            where = "on the radio" if die.link == "radio" else f"on {die.port}"
            status = listed([where, *map(fault_words, die.faults)])
        segment = f" (#{pairing.segment})" if creature.body else ""
        yield f"Die {pairing.device}{segment} is {status}."


def _ties(scene: Scene, fighter: Fighter) -> Iterator[str]:
    encounter = scene.encounter
    if carrier := riders.carrier_of(encounter, fighter):
        yield f"{carrier.name} carries it."
    if carried := riders.carried(encounter, fighter):
        yield f"It carries {_some([one.name for one in carried], _MOST_NAMED)}."
    for area, *_, inside in scene.patches:
        if fighter.id in inside:
            yield f"{'In' if area.is_sure else 'At the depth of'} {area_words(encounter, area)}."


def caught_count(scene: Scene, blast: Area | DepthBlast, caster: int | None) -> Text:
    own = scene.by_id[caster].fighter.team if caster else None
    teams = Counter(scene.by_id[id].fighter.team == own for id in scene.caught(blast))
    verb = "catches" if isinstance(blast, Area) else "may catch"
    line = Text(f"{verb} {counted(teams[False], 'foe')}", theme.STRONG)
    if teams[True]:
        line.append(f" and {teams[True]} {'ally' if teams[True] == 1 else 'allies'}", theme.BAD)
    return line


def caught_names(scene: Scene, blast: Area | DepthBlast) -> Text:
    caught = scene.caught(blast)
    pieces = [piece for piece in scene.pieces if piece.id in caught]
    if isinstance(blast, Area):
        names = [piece.fighter.name for piece in pieces]
        words = f"Caught: {_some(names, _MOST_NAMED)}." if names else "Nobody is caught."
        unknown = explain.left_out_lines(explain.left_out(scene.encounter.creatures))
        return Text(plain(" ".join([words, *unknown])))
    if not pieces:
        return Text("Nobody is at a depth that it reaches.")
    named = [piece.creature for piece in pieces[:_MOST_NAMED]]
    covered = zip(named, blasts.squares_at_depths(blast, named), strict=True)
    names = [f"{creature.name} {squares}" for creature, squares in covered]
    return Text(plain(f"May catch, by the squares that it covers there: {', '.join(names)}."))


def log_lines(entries: Sequence[Entry]) -> list[Text]:
    """A line for each entry, the newest first."""
    lines = [
        Text.assemble(
            (f"#{entry.id} {entry.clock} ", theme.FAINT),
            ("(undone) " * (entry.status == UNDONE), theme.FAINT),
            (plain(entry.text), theme.PLAIN if entry.status == DONE else theme.FAINT),
        )
        for entry in reversed(entries)
    ]
    return lines or [Text("Nothing has happened yet.")]


def _whereabouts(fighter: Fighter, segment: int | None) -> tuple[str, str]:
    if not segment:
        return fighter.name, position_and_height(fighter.creature)
    cube = fighter.anchors[segment - 1]
    where = cube_name(cube) if fighter.creature.placed else f"depth {depth_name(cube[2])}"
    return fighter.label(segment), where


def _states(fighter: Fighter) -> list[str]:
    states = (fighter.health, "hidden" * fighter.hidden, "terrain" * fighter.creature.terrain)
    return list(filter(None, states)) + condition_words(fighter)


def _short(fighter: Fighter) -> str:
    return theme.cropped_name(plain(fighter.name), 12)


def _some(names: list[str], most: int = 3) -> str:
    return some(list(dict.fromkeys(names)), most)
