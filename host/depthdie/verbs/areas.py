"""The options of `blast`, `accept`, `areas`, `aim` and `mapless`."""

from depthdie.api.areas import Areas
from depthdie.verbs.common import (
    LASTING,
    Keyword,
    Whole,
    argument,
    complete_name,
    completer,
    declare,
    flag,
    name_argument,
    option,
)
from shared_rules.areas import SHAPES, WALL

_FEET = argument("feet", type=Whole())
_complete_area = completer(lambda encounter, _: (one.name for one in encounter.table.areas))
_complete_spell = completer(lambda encounter, _: (one.name for one in encounter.table.spells))
_complete_shape = completer(
    lambda encounter, _: (*SHAPES, WALL, *(one.name for one in encounter.table.spells))
)

blast_command = declare(
    Areas,
    [
        "blast sphere 20 --at C4-3/D5-2",
        "blast cone 30 --at Ila --toward Shark",
        "blast line 90 --at Shark --toward Ila --width 10",
        "blast cylinder 10 --at E5+2 --height 40",
        "blast emanation 10 --at Ila",
        "blast sphere 20 --depth -2.5",
        "blast wall 30 --at C4 --toward H4 --height 20 --name Fire",
        "blast sphere 20 --at E5 --name Cloudkill --rounds 10",
        "blast Cloudkill --at G5",
        "blast --clear",
    ],
    argument("shape", metavar="[SHAPE|SPELL]", required=False, shell_complete=_complete_shape),
    argument("feet", type=Whole(), required=False),
    option("--at", "POINT", "Where it starts.", shell_complete=complete_name),
    option("--toward", "POINT", "A cone's, line's or wall's aim.", shell_complete=complete_name),
    option("--height", "FEET", "Of a cylinder, down from --at; of a wall, up.", type=Whole()),
    option("--width", "FEET", "A line's width, if it is over 5 ft.", type=Whole()),
    option("--depth", "D", "Its depth alone, if you type no squares. Halves too."),
    option("--by", "NAME", "With --depth: the caster.", shell_complete=complete_name),
    flag("--clear", "Take the last blast off the dice."),
    option("--name", "NAME", "It lasts under this name.", shell_complete=_complete_area),
    *LASTING,
    flag("--once", "With --name: remember the spell, but it does not last."),
    help=f"{{}}\n\nThe shapes are {', '.join(SHAPES)} and {WALL}.",
)
accept_command = declare(Areas, ["accept", "accept Ila"], name_argument(required=False))
areas_command = declare(
    Areas,
    ["areas", "areas --remove Cloudkill"],
    option("--remove", "NAME", "End that area.", shell_complete=_complete_area),
    option("--forget", "NAME", "Forget that spell.", shell_complete=_complete_spell),
)
aim_command = declare(
    Areas,
    ["aim sphere 20 --by Ila --range 100", "aim cone 30 --by Ila"],
    argument("shape", type=Keyword(("sphere", "cone"))),
    _FEET,
    option("--by", "NAME", "The caster.", required=True, shell_complete=complete_name),
    option("--range", "FEET", "How far a sphere is cast.", type=Whole()),
)
mapless_command = declare(
    Areas,
    [
        "mapless radius 20 --density average --size small",
        "mapless cone 30 --density sparse --d24 --odds",
    ],
    argument("shape", metavar="radius|cone"),
    _FEET,
    option("--density", "sparse|average|crowded|pcs", "", required=True),
    option("--size", "S", "The foes' size: tiny to huge."),
    flag("--targeted", "It is aimed at one particular foe."),
    flag("--risk-allies", "The caster risks catching allies."),
    flag("--d24", "Use a d24 where the table allows one."),
    option("--present", "N", "How many foes there are.", type=Whole()),
    flag("--odds", "Give the exact odds instead of rolling."),
)
