"""Moves, flanks, turns and the log."""

from depthdie.verbs.common import (
    Whole,
    argument,
    complete_name,
    declare,
    flag,
    name_argument,
    option,
)

_NAME = name_argument()
_CUBES = argument("cubes", metavar="[N]", type=Whole(), default=1)
_SEGMENT = option("--segment", "K", "One cube of a serpent; 1 is its head.", type=Whole())

up_command = declare(["up Ila 3", "up Serpent --segment 4"], _NAME, _CUBES, _SEGMENT)
down_command = declare(["down Ila 3", "down Serpent --segment 4"], _NAME, _CUBES, _SEGMENT)
move_command = declare(["move Ila D5", "move Ila D5-2"], _NAME, argument("cube"))
float_command = declare(["float Ila 2"], _NAME, _CUBES)

flanks_command = declare(
    ["flanks", "flanks Shark --why Ila Bram", "flanks Shark --spots Ila"],
    name_argument("victim", required=False),
    option("--why", "A B", "Explain one pair, yes or no.", nargs=2, shell_complete=complete_name),
    option(
        "--spots",
        "NAME",
        "List the cubes from which NAME would flank.",
        shell_complete=complete_name,
    ),
    help="{}\n\nTo ask why a serpent does or does not flank alone, name it twice after --why.",
)
range_command = declare(["range Ila Shark"], name_argument("a"), name_argument("b"))

next_command = declare(["next", "next --round"], flag("--round", "Start the next round too."))
dismiss_command = declare(
    ["dismiss Ila", "dismiss"], name_argument("names", nargs=-1, metavar="[NAME]...")
)
shift_command = declare(["shift -5"], argument("cubes", metavar="N", type=Whole()))

undo_command = declare(["undo", "undo 41"], argument("id", required=False))
redo_command = declare(["redo"])
log_command = declare(
    ["log", "log --last 10"], option("--last", "N", "Only the newest N entries.", type=Whole())
)
