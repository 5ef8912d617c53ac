"""Every verb, once: typed arguments in, an `Answer` out. docs/api.md has an example.

Most runs are of one verb, so a method imports what is slow to load only when it is called.
"""

from depthdie.api._areas import AreaVerbs
from depthdie.api._base import Answer, Misuse
from depthdie.api._dice import DiceVerbs
from depthdie.api._flanks import FlankVerbs
from depthdie.api._moves import MoveVerbs
from depthdie.api._roster import RosterVerbs
from depthdie.api._turns import TurnVerbs

__all__ = ["Answer", "Fight", "Misuse"]


class Fight(RosterVerbs, MoveVerbs, FlankVerbs, AreaVerbs, TurnVerbs, DiceVerbs):
    """An open encounter, which is created on first use. Use one from one thread."""
