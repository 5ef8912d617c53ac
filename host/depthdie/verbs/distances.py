"""The options of `range`."""

from depthdie.api.distances import Distances
from depthdie.verbs.common import Whole, declare, name_argument, option

range_command = declare(
    Distances,
    ["range Ila Shark", "range Ila", "range Ila F6-2", "range Ila Shark --across 20"],
    name_argument("a"),
    name_argument("b", required=False),
    option(
        "--across", "FT", "How far apart they are on the mat, if you type no squares.", type=Whole()
    ),
)
