"""The options of `rules`."""

from depthdie.api.rules import Rules
from depthdie.verbs.common import argument, declare, option

rules_command = declare(
    Rules,
    ["rules 5e", "rules d20 --limit 12 --pull", "rules --floor -6 --surface 4", "rules"],
    argument("name", required=False, metavar="[endless-blue|d20|pf2e|5e]"),
    option("--limit", "N|none", "Past this height or depth, a creature is off the table."),
    option(
        "--pull/--no-pull", None, "Whether rising more than Con calls for a check.", default=None
    ),
    option("--floor", "N|none", "The lowest layer of water."),
    option("--surface", "N|none", "The highest layer of water."),
)
