"""The options of `flanks`."""

from depthdie.api.flanks import Flanks
from depthdie.verbs.common import complete_name, declare, name_argument, option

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
