"""flanks and range."""

from depthdie.api.flanks import Flanks
from depthdie.verbs.common import Whole, complete_name, declare, name_argument, option

flanks_command = declare(
    Flanks,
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
range_command = declare(
    Flanks,
    ["range Ila Shark", "range Ila F6-2", "range Ila Shark --across 20"],
    name_argument("a"),
    name_argument("b"),
    option(
        "--across", "FT", "How far apart they are on the mat, if you type no squares.", type=Whole()
    ),
)
