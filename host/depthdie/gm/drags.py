"""A creature that is being dragged: the move that it would be, and what would come of that."""

from collections.abc import Mapping
from typing import Any

from depthdie.api.base import Data
from depthdie.encounter import report, strikes
from depthdie.encounter.entering import entering_words
from depthdie.encounter.fields import keyword
from depthdie.encounter.model import Encounter
from depthdie.encounter.move_record import Move
from depthdie.encounter.path import CORRECTION, FORCED, OWN, TELEPORT
from depthdie.encounter.preview import tried
from depthdie.gm.words import flank_names, styled
from depthdie.notation import parse_whole, roll_call
from depthdie.search.budget import Budget
from depthdie.search.survey import all_flanks, victims_of
from depthdie.views.scene import Scene
from depthdie.views.svg.board import Layout
from depthdie.views.svg.overlay import move_overlay
from depthdie.views.svg.shapes import svg_text
from shared_rules.creature import Creature
from shared_rules.flanking import Verdict

_WHYS = {"move": OWN, "push": FORCED, "teleport": TELEPORT, "place": CORRECTION}
_MOST_STEPS, _MOST_NAMED = 20_000, 4


def move_of(encounter: Encounter, drag: Mapping[str, Any]) -> Move:
    """From `fighter`, `rise`, `why`, and any `x`, `y` and `segment`."""
    fighter, rise, x, y, segment = (
        parse_whole(str(drag.get(key) or 0)) for key in ("fighter", "rise", "x", "y", "segment")
    )
    why = _WHYS[keyword(drag.get("why", "move"), tuple(_WHYS), "kind of move")]
    way = ((x, y, None),) if x or y else ()
    held = encounter.by_id.get(fighter)
    if way and held and held.creature.body and not held.creature.placed:
        why = CORRECTION  # Only that lays a serpent's body out.
    return Move(fighter, rise, way, why, segment=None if way else segment or None)


def preview(scene: Scene, layout: Layout, drag: Mapping[str, Any]) -> Data:
    move = move_of(scene.encounter, drag)
    outcome, after = tried(scene.encounter, move)
    leader = outcome.moved[0]
    own, strikers = leader.creature, strikes.strikes(after, leader).foes
    flanks = _flanks_of(own, after)
    victims, flankers = flank_names(own, flanks)
    travel = "" if move.why == CORRECTION else strikes.travel_words(after, leader, _MOST_NAMED)
    dangers = [
        *[f"It would be flanked by {roll_call(flankers, _MOST_NAMED)}."] * bool(flankers),
        *entering_words(after, outcome.entered, is_planned=True),
        *report.warnings(after, leader),
    ]
    where = f"{leader.name} to {report.position_and_height(own)}.{travel}"
    overlay = move_overlay(scene, layout, leader, flanks)
    return {
        "overlay": svg_text(overlay),
        "lines": [
            *styled([where], "danger" * bool(strikers)),
            *styled([f"It would flank {roll_call(victims, _MOST_NAMED)}."] * bool(victims), "good"),
            *styled(dangers, "danger"),
        ],
        "marked": [one.id for one in after.by_id.values() if one.creature in strikers],
    }


def _flanks_of(own: Creature, encounter: Encounter) -> list[Verdict]:
    """Those that it makes or suffers."""
    everybody, budget = encounter.creatures, Budget(_MOST_STEPS)
    if not own.placed:
        return []
    victims = victims_of(own, [one for one in everybody if one is not own], budget)
    found = all_flanks(everybody, budget, [own, *victims])
    return [one for one in found if own in (one.victim, one.first, one.second)]
