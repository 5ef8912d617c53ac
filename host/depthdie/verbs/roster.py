"""add, set and remove."""

from depthdie.api.roster import Roster
from depthdie.verbs.common import NAMES, Whole, argument, declare, name_argument, option

_TRAITS = (
    option("--team", "T", "Creatures of different teams are foes."),
    option("--size", "S", "fine to colossal, immense or tremendous."),
    option("--con", "N|none", "Constitution: a greater climb is a pull check."),
    option("--at", "CUBE", "Its cube; a large creature's lowest corner."),
    option("--depth", "N", "Its depth alone, if you type no squares."),
    option("--body", "CUBE,CUBE,...", "A serpent's cubes, head first."),
    option("--span", "XxYxZ", "Its box in cubes, if not its size's own."),
    option("--weapons", "head|both", "Which ends of a serpent threaten."),
    option("--reach", "FT", "Its reach in feet, if not its size's own."),
    option("--polearm/--no-polearm", None, "Twice the reach, but not close by.", default=None),
    option("--threatens/--no-threatens", None, "No, if stunned or unarmed.", default=None),
    option("--flankable/--no-flankable", None, "No, if it can't be flanked.", default=None),
)

add_command = declare(
    Roster,
    [
        "add Ila --team party --con 12 --at C4-3",
        "add Shark --size large --depth -2 --count 3",
        "add Serpent --size gargantuan --body D5,E5,F5-1,F6-1,E7 --weapons both",
    ],
    argument("name"),
    *_TRAITS,
    option("--count", "N", "Add NAME1 to NAMEN.", type=Whole()),
)
set_command = declare(
    Roster,
    ["set Ila --con 14 --at D4-2", "set Shark2 --no-threatens"],
    name_argument("whom", metavar="NAME"),
    *_TRAITS,
    option("--name", "NEW", "Rename it."),
)
remove_command = declare(Roster, ["remove Shark1 Shark2"], NAMES)
