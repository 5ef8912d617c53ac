"""A spell as its player aims it, worked out among the creatures that the player can see."""

from depthdie.api.base import Data
from depthdie.api.player import present
from depthdie.encounter import blasts
from depthdie.encounter.model import Encounter, Fighter
from depthdie.encounter.proposals import Aim, aimed
from depthdie.errors import Refusal
from depthdie.notation import point_name, roll_call
from depthdie.search.aim import best_aims
from depthdie.search.budget import Budget
from depthdie.views.scene import Scene
from depthdie.web.replies import seat_picture
from depthdie.web.visible import Visible
from shared_rules import RuleError
from shared_rules.areas import Area, DepthBlast
from shared_rules.space import Point

_MOST_NAMED = 30


def preview(visible: Visible, aim: Aim, at_its_best: bool = False) -> Data:
    """Whom it would catch, its picture, and what to send to propose it."""
    own, encounter = present(visible.own), visible.encounter.copy()
    try:
        aim = aim._replace(point=_best_point(encounter, own, aim)) if at_its_best else aim
        blast = aimed(own, aim)
    except RuleError as error:
        raise Refusal(str(error)) from error
    # Where the rules start a sphere at a corner, a tapped square stands for its best one.
    if isinstance(blast, Area) and (corner := blasts.best_corner(blast, encounter)):
        blast = aimed(own, aim := aim._replace(point=corner))
    encounter.table = encounter.table._replace(blast=blasts.placed(encounter, blast))
    return {
        "at": [part / 2 for part in aim.point],
        "lines": _lines(encounter, own, blast),
        "action": "Ask the GM",
        "order": {
            "shape": aim.shape,
            "feet": aim.feet,
            "height": aim.height,
            "at": point_name(aim.point),
        },
        "picture": seat_picture(Scene(encounter), own),
    }


def _lines(encounter: Encounter, own: Fighter, blast: Area | DepthBlast) -> list[tuple[str, str]]:
    caught = blasts.caught_by(blast, encounter)[0]
    foes = [one.name for one in caught if one.team != own.team]
    allies = ["you" if one is own.creature else one.name for one in caught if one.team == own.team]
    would, lines = "would" if isinstance(blast, Area) else "may", []
    if allies:
        lines.append((f"Careful: it {would} catch {roll_call(allies, _MOST_NAMED)}!", "danger"))
    if foes:
        return [*lines, (f"It {would} catch {roll_call(foes, _MOST_NAMED)}.", "good")]
    return [*lines, ("It catches no foe.", "")]


def _best_point(encounter: Encounter, own: Fighter, aim: Aim) -> Point:
    aims = best_aims(aim.shape, aim.feet, own.creature, encounter.creatures, Budget())
    point = aims and (aims[0].toward or aims[0].at)
    if not isinstance(point, tuple):
        raise Refusal(f"No {aim.feet}-ft {aim.shape} catches a foe without an ally.")
    return point
