"""All the groups of verbs in one class."""

from depthdie.api.areas import Areas
from depthdie.api.campaign import Campaign
from depthdie.api.conditions import Conditions
from depthdie.api.dice import Dice
from depthdie.api.distances import Distances
from depthdie.api.files import Files
from depthdie.api.flanks import Flanks
from depthdie.api.moves import Moves
from depthdie.api.roster import Roster
from depthdie.api.rules import Rules
from depthdie.api.seats import Seats
from depthdie.api.show import Show
from depthdie.api.turns import Turns


class Fight(
    Roster,
    Files,
    Show,
    Moves,
    Flanks,
    Distances,
    Areas,
    Conditions,
    Turns,
    Rules,
    Campaign,
    Dice,
    Seats,
):
    """An open encounter, which is created on first use. Use one from one thread."""
