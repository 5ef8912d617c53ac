"""What a player asks before moving: a preview of the move, and the cubes to flank from."""

from itertools import islice

from depthdie.api.base import Data
from depthdie.api.player import move_by, present
from depthdie.encounter import falls, report
from depthdie.encounter.preview import tried
from depthdie.notation import cube_name, some
from depthdie.search.budget import Budget
from depthdie.search.survey import victims_of
from depthdie.views.spots import find_spots
from depthdie.web.replies import travel_line, whereabouts
from depthdie.web.visible import Visible
from shared_rules.space import common, sliced

_MOST_SPOTS, _MOST_LINES = 300, 6
_MOST_STEPS = 50_000


def preview(visible: Visible, *cubes: str) -> Data:
    """The result of a move by those cubes, among the visible creatures. Nothing is stored."""
    own = present(visible.own)
    outcome, after = tried(visible.encounter, move_by(own.id, cubes))
    moved, leader = outcome.fighter, outcome.moved[0]
    at = moved.creature.at
    others = [one.creature for one in after.fighters if one not in outcome.moved]
    victims = [one.name for one in victims_of(moved.creature, others, Budget(_MOST_STEPS))]
    there = [
        whereabouts(own.creature, one)
        for one in others
        if any(common(sliced(box, 2, at[2], at[2]), (at, at)) for box in one.boxes())
    ]
    entered = [f"You would enter {area}." for id, area in outcome.entered if id == own.id]
    offer = falls.fall_warnings(after, [leader])  # That is for the GM.
    warnings = [one for one in report.warnings(after, leader) if one not in offer]
    return {
        "at": at,
        "lines": [
            travel_line(after, leader),
            *[(f"You would flank {some(victims, 3)}.", "good")] * bool(victims),
            *((words, "danger") for words in [*entered, *warnings][:_MOST_LINES]),
            *((words, "") for words in there[:_MOST_LINES]),
        ],
        "action": f"Move to {cube_name(at)}",
        "order": {"to": cube_name(at), "via": cubes[:-1]},
    }


def spots(visible: Visible) -> Data:
    """The cubes from which the seat's creature would flank, nearest first."""
    own = present(visible.own).creature
    found = islice(find_spots(own, visible.encounter.creatures).items(), _MOST_SPOTS)
    return {
        "spots": [
            {"to": cube_name(cube), "at": cube, "foes": some(foes, 2)} for cube, foes in found
        ]
    }
