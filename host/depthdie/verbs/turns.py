"""The options of `init`, `next`, `dismiss`, `shift`, `undo`, `redo` and `log`."""

from depthdie.api.turns import Turns
from depthdie.verbs.common import Whole, argument, declare, flag, name_argument, option

init_command = declare(
    Turns,
    ["init Ila 17 Bram 9.14 Eel 11 --roll", "init --clear"],
    name_argument("names", nargs=-1, metavar="[NAME N]..."),
    flag("--roll", "Roll d20 plus its bonus for those with no number, once for a group."),
    flag("--each", "With --roll: roll for each of a group alone."),
    flag("--clear", "Stop the order, and forget the numbers."),
)
next_command = declare(
    Turns,
    ["next", "next --group", "next --round"],
    flag("--group", "End the turns of the rest of its group too, such as Eel2 to Eel8."),
    flag("--round", "Start the next round too."),
)
dismiss_command = declare(
    Turns, ["dismiss Ila", "dismiss"], name_argument("names", nargs=-1, metavar="[NAME]...")
)
shift_command = declare(Turns, ["shift -5"], argument("cubes", metavar="N", type=Whole()))

undo_command = declare(
    Turns,
    ["undo", "undo 41"],
    argument("id", required=False),
    flag("--own", "Your own last change, passing over those made on dice."),
    flag("--and-later", "With an ID: undo every change after it too."),
)
redo_command = declare(Turns, ["redo"])
log_command = declare(
    Turns,
    ["log", "log --last 10"],
    option("--last", "N", "Only the newest N entries.", type=Whole()),
)
