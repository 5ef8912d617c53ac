"""The options of `up`, `down`, `move` and `float`."""

from depthdie.api.moves import Moves
from depthdie.verbs.common import Whole, argument, declare, name_argument, option

_NAME = name_argument()
_CUBES = argument("cubes", metavar="[N]", type=Whole(), default=1)
_SEGMENT = option("--segment", "K", "One cube of a serpent; 1 is its head.", type=Whole())

up_command = declare(Moves, ["up Ila 3", "up Serpent --segment 4"], _NAME, _CUBES, _SEGMENT)
down_command = declare(Moves, ["down Ila 3", "down Serpent --segment 4"], _NAME, _CUBES, _SEGMENT)
move_command = declare(Moves, ["move Ila D5", "move Ila D5-2"], _NAME, argument("cube"))
float_command = declare(Moves, ["float Ila 2"], _NAME, _CUBES)
