"""The options of `add`, `set`, `remove`, `hit` and `heal`."""

from depthdie.api import Answer, Misuse
from depthdie.api.roster import Roster
from depthdie.verbs.common import Whole, argument, declare, flag, name_argument, option
from depthdie.verbs.shell import Shell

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
    option("--polearm/--no-polearm", None, "More reach; except in 5e, not close by.", default=None),
    option("--threatens/--no-threatens", None, "No, if stunned or unarmed.", default=None),
    option("--flankable/--no-flankable", None, "No, if it can't be flanked.", default=None),
    option("--segments", "N", "A serpent of N cubes, if you type no squares."),
    option("--init", "N|none", "Its number in the turn order."),
    option("--init-bonus", "N", "What `init --roll` adds to the d20."),
    option("--hp", "N|none", "Hit points: at 0 or less it is down."),
    option("--speed", "FT|none", "Going further in a turn is a warning."),
    option("--hidden/--no-hidden", None, "Players and their dice don't see it.", default=None),
    option("--down/--no-down", None, "It has no turn, and no flanks.", default=None),
    option("--terrain/--no-terrain", None, "It only takes up its cubes.", default=None),
)

add_command = declare(
    Roster,
    [
        "add Ila --team party --con 12 --at C4-3",
        "add Shark --size large --depth -2 --count 3",
        "add Eel --at F6-2 --hp 11 --init-bonus 2 --count 4 --spread",
        "add Serpent --size gargantuan --body D5,E5,F5-1,F6-1,E7 --weapons both",
    ],
    argument("name"),
    *_TRAITS,
    option("--count", "N", "Add N, numbered on from those that are there.", type=Whole()),
    flag("--spread", "Put each in the nearest free cube on that layer."),
)
set_command = declare(
    Roster,
    ["set Ila --con 14 --at D4-2", "set Shark2 --no-threatens"],
    name_argument("whom", metavar="NAME"),
    *_TRAITS,
    option("--name", "NEW", "Rename it."),
)


def _remove(shell: Shell, *names: str, team: str | None = None) -> Answer:
    if not names and team is None:
        raise Misuse("Name those to remove, or give their `team`.")
    return shell.open(Roster).remove(*names, team=team)


remove_command = declare(
    Roster,
    ["remove Shark1 Shark2", "remove --team foes"],
    name_argument("names", nargs=-1, metavar="[NAME]..."),
    option("--team", "T", "All of that team."),
    run=_remove,
)
_POINTS = name_argument("names", nargs=-1, required=True, metavar="NAME... N")
hit_command = declare(Roster, ["hit Shark 7", "hit Eel1 Eel2 Eel3 21"], _POINTS)
heal_command = declare(Roster, ["heal Ila 5"], _POINTS)
