"""The options of `fights` and `open`."""

from depthdie.api.campaign import Campaign
from depthdie.verbs.common import argument, completer, declare, flag, option

_complete_fight = completer(lambda encounter, _: (one.name for one in encounter.table.fights))

fights_command = declare(
    Campaign,
    ["fights", "fights --rename Reef", "fights --delete Ambush"],
    option("--rename", "NEW", "Rename the open fight."),
    option("--delete", "NAME", "Delete a fight that is not open.", shell_complete=_complete_fight),
)
open_command = declare(
    Campaign,
    ["open Reef", "open Sky --new"],
    argument("name", shell_complete=_complete_fight),
    flag("--new", "Start a new fight: it has the party, with no squares."),
)
