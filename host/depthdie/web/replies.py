"""The JSON that describes the whole fight: `state` for programs, and a view for each page."""

from depthdie.api.base import Data
from depthdie.encounter import blasts, game, report, riders, strikes
from depthdie.encounter.entering import entered_by
from depthdie.encounter.model import Encounter, Fighter
from depthdie.encounter.timers import with_rounds
from depthdie.notation import counted, depth_name, roll_call, square_name
from depthdie.views import theme
from depthdie.views.scene import Overlay, Piece, Scene
from depthdie.views.states import FLANKED, FLANKING, states_of
from depthdie.views.svg.bodies import squares_across
from depthdie.views.svg.camera import Viewpoint
from depthdie.views.svg.picture import picture, seat_map
from depthdie.views.svg.shapes import draw_token, new_svg, svg_text
from depthdie.web.visible import Visible
from shared_rules.creature import Creature
from shared_rules.space import gaps
from shared_rules.threat import feet_between

_MOST_WARNINGS = 3  # Nobody scrolls a TV.
_MOST_FALLEN = 8
_LADDER = (560, 520)  # A seat's picture when nobody has a square.


def state(visible: Visible) -> Data:
    encounter = visible.encounter
    return {
        "round": encounter.table.round,
        **report.order_json(encounter),
        "creatures": creatures_json(encounter, encounter.fighters),
        "areas": report.areas_json(encounter),
        "warnings": visible.warnings(encounter.fighters),
    }


def creatures_json(encounter: Encounter, fighters: list[Fighter]) -> list[Data]:
    cubes = report.listed_cubes([one.creature for one in fighters])
    return [
        {"name": one.name, "team": one.team, "depth": one.creature.depth, **own}
        | report.ties_json(encounter, one)
        for one, own in zip(fighters, cubes, strict=True)
    ]


def screen_view(visible: Visible, viewpoint: Viewpoint, width: int, height: int) -> Data:
    warnings = visible.warnings(visible.encounter.fighters)
    if len(warnings) > _MOST_WARNINGS:
        rest = len(warnings) - _MOST_WARNINGS + 1
        warnings[_MOST_WARNINGS - 1 :] = [f"And {rest} more, marked in the list."]
    return {
        **_panel(visible),
        "warnings": warnings,
        "picture": svg_text(picture(visible.scene, viewpoint, width, height)),
        "key": [
            {"words": f"{state.mark} {state.words}", "colour": state.colour}
            for state in (FLANKED, FLANKING)
            if visible.scene.flanks
        ],
        "can_turn": bool(visible.scene.placed),
    }


def seat_view(visible: Visible) -> Data:
    own, encounter = visible.own, visible.encounter
    if own is None:
        return {"own": None}
    creature, mover = own.creature, riders.leader_of(encounter, own)
    dying = [report.dying_words(encounter).strip()] * (encounter.active is own and own.dying)
    warnings = [
        (line, "danger") for line in dying + visible.warnings([own]) + _own_areas(visible, own)
    ]
    return {
        **_panel(visible),
        "fight": encounter.table.fight,
        "lines": warnings + [travel_line(encounter, mover)] * bool(mover.progress.path),
        "picture": seat_picture(visible.scene, own),
        "own": {
            "name": own.name,
            "depth": creature.depth,
            "at": creature.at if creature.placed else None,
            "span": squares_across(creature),
            "facts": _facts(encounter, own),
            "hp": _hit_points(own),
            "health": own.health,
            "pull_check": own.pull_check,
            "off_table": creature.off_table,
            "is_active": encounter.active is own,
            "may_take_back": own.progress.take_backs > 0,
            "may_end_turn": encounter.active is own or not encounter.running,
        },
    }


def seat_picture(scene: Scene, own: Fighter) -> str:
    piece = scene.by_id[own.id]
    return svg_text(
        seat_map(scene, piece) if scene.placed else picture(scene, Viewpoint(), *_LADDER)
    )


def travel_line(encounter: Encounter, mover: Fighter) -> tuple[str, str]:
    """How far it has moved and who may strike, with the line's style."""
    is_struck = bool(strikes.strikes(encounter, mover).foes)
    return strikes.travel_words(encounter, mover, most_named=2).strip(), "danger" * is_struck


def _hit_points(own: Fighter) -> str:
    most, more = f"/{own.max_hp}" * bool(own.max_hp), f" +{own.temp_hp}" * bool(own.temp_hp)
    return "" if own.hp is None else f"{own.hp}{most}{more} hp"


def _own_areas(visible: Visible, own: Fighter) -> list[str]:
    entered, lines = entered_by(visible.encounter, own), []
    for area, *_, inside in visible.scene.patches:
        if own.id in inside:
            lines.append(f"You {'are' if area.is_sure else 'may be'} in {area.name}.")
        elif area.name in entered:
            lines.append(f"You {'were' if area.is_sure else 'may have been'} in {area.name}.")
    return lines


def whereabouts(own: Creature, other: Creature) -> str:
    return f"{other.name} is {_distance(own, other)}, at {report.position(other)}."


def _distance(own: Creature, other: Creature) -> str:
    """With no square, only the gap in depth is known."""
    if own.placed and other.placed:
        return f"{feet_between(own, other)} ft away"
    gap, way = gaps(own.box, other.box)[2], "above" if other.depth > own.depth else "below"
    return f"{counted(gap, 'cube')} {way} you" if gap else "level with you"


def _panel(visible: Visible) -> Data:
    encounter, scene = visible.encounter, visible.scene
    table, overlay = encounter.table, Overlay(blast=scene.blast)
    caught, blast = scene.caught(overlay.blast), overlay.blast
    fallen = [piece.fighter.name for piece in scene.fallen()]
    return {
        "round": table.round,
        "rules": game.unusual_words(table),
        "active": encounter.active and encounter.active.name,
        "dying": report.dying_words(encounter),
        "next": encounter.up_next and encounter.up_next.name,
        "blast": f"A {blasts.blast_words(blast, names_point=False)}" if blast else "",
        "areas": [
            {"words": with_rounds(area.name, area.stored.timer), "mark": mark, "colour": colour}
            for area, mark, colour, *_ in scene.patches
        ],
        "fallen": f"Down: {roll_call(fallen, _MOST_FALLEN)}." if fallen else "",
        "rows": [
            _row(visible, piece, overlay, piece.id in caught)
            for piece in scene.listed()
            if not piece.creature.terrain
        ],
    }


def _row(visible: Visible, piece: Piece, overlay: Overlay, caught: bool) -> Data:
    creature, own, token = piece.creature, visible.own, new_svg(48, 38)
    viewer = own.creature if own and own.id != piece.id else None
    _, shape, *_ = draw_token(token, piece, [piece.tag], (24, 19), 23.5)
    shape.set("transform", "matrix(1 0 0 0.76 0 4.56)")  # Flatter, so that more rows fit.
    states = [one for one in states_of(visible.scene, piece, overlay, caught) if one.short]
    return {
        "name": creature.name,
        "token": svg_text(token),
        "depth": depth_name(creature.depth),
        "height": report.height(creature.depth, creature.rules),
        "square": square_name(creature.at) if creature.placed else "",
        "states": [{"words": one.words, "mark": one.mark, "colour": one.colour} for one in states],
        "is_active": theme.TURN in piece.signs,
        "off_table": creature.off_table,
        "down": creature.down,
        "at": creature.at if creature.placed else None,
        "distance": _distance(viewer, creature) if viewer else "",
        "whereabouts": whereabouts(viewer, creature) if viewer else "",
    }


def _facts(encounter: Encounter, own: Fighter) -> list[str]:
    creature, mover = own.creature, riders.leader_of(encounter, own)
    facts = [square_name(creature.at)] if creature.placed else []
    facts += filter(None, [report.height(creature.depth, creature.rules)])
    facts += report.condition_words(own)
    if carrier := riders.carrier_of(encounter, own):
        facts.append(f"{riders.hold_words(own, carrier)} {carrier.name}")
    if mover.feet_moved:
        speed = "" if mover.speed is None else f" of {mover.speed}"
        facts.append(f"moved {mover.feet_moved}{speed} ft")
    if own.climb and own.feels_the_pull and own.con is not None:
        facts.append(f"rose {own.climb}, Con {own.con}")
    return facts
