"""The options of `up`, `down`, `move`, `float`, `both`, `carry`, `drop` and `fall`."""

from depthdie.api.moves import Moves
from depthdie.verbs.common import NAMES, Whole, argument, declare, flag, name_argument, option

_NAME = name_argument()
_CUBES = argument("cubes", metavar="[N]", type=Whole(), default=1)
_SEGMENT = option("--segment", "K", "One cube of a serpent; 1 is its head.", type=Whole())
_FORCED = flag("--forced", "A push or a drag: it costs no feet, and provokes nobody.")
_SWIM = (_NAME, _CUBES, _SEGMENT, _FORCED)

up_command = declare(Moves, ["up Ila 3", "up Serpent --segment 4"], *_SWIM)
down_command = declare(Moves, ["down Ila 3", "down Ila 2 --forced"], *_SWIM)
move_command = declare(
    Moves,
    ["move Ila D5", "move Ila D5-2", "move Ila E2 H5", "move Ila K9+1 --teleport"],
    _NAME,
    argument("cubes", nargs=-1, required=True, metavar="CUBE..."),
    _FORCED,
    flag("--teleport", "It costs no feet, provokes nobody, and passes through nothing."),
    run=lambda shell, name, cubes, **how: shell.open(Moves).move(name, *cubes, **how),
)
float_command = declare(Moves, ["float Ila 2"], _NAME, _CUBES)
_ANY_NAMES = name_argument("names", nargs=-1, metavar="[NAME]...")
both_command = declare(Moves, ["both Ila", "both"], _ANY_NAMES)
carry_command = declare(
    Moves,
    ["carry Griffon Ila", "carry Kraken Ila Bram"],
    name_argument("names", nargs=-1, required=True, metavar="CARRIER NAME..."),
)
drop_command = declare(Moves, ["drop Ila"], NAMES)
fall_command = declare(Moves, ["fall Ila", "fall"], _ANY_NAMES)
