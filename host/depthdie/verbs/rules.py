"""rules."""

from depthdie.api.rules import Rules
from depthdie.verbs.common import declare, option

rules_command = declare(
    Rules,
    ["rules --floor -6 --surface 4", "rules --floor none", "rules"],
    option("--floor", "N|none", "The lowest layer of water."),
    option("--surface", "N|none", "The highest layer of water."),
)
