"""The options of `add`, `set`, `remove`, `hit` and `heal`."""

import click

from depthdie.api import Answer, Misuse
from depthdie.api.roster import Roster
from depthdie.encounter.fields import FIELDS, SWITCH, Field
from depthdie.verbs.common import Whole, argument, declare, flag, name_argument, option
from depthdie.verbs.shell import Shell


def _option_for(field: Field) -> click.Option:
    name = field.name.replace("_", "-")
    if field.value == SWITCH:
        return option(f"--{name}/--no-{name}", None, field.help, default=None)
    return option(f"--{name}", field.value, field.help)


_TRAITS = [_option_for(field) for field in FIELDS.values() if field.value is not None]

add_command = declare(
    Roster,
    [
        "add Ila --team party --con 12 --at C4-3",
        "add Shark --size large --depth -2 --count 3",
        "add Eel --at F6-2 --hp 11 --init-bonus 2 --count 4 --spread",
        "add Serpent --size gargantuan --body D5,E5,F5-1,F6-1,E7 --weapons both",
    ],
    argument("name"),
    *_TRAITS,
    option("--count", "N", "Add N, numbered on from those that are there.", type=Whole()),
    flag("--spread", "Put each in the nearest free cube on that layer."),
)
set_command = declare(
    Roster,
    ["set Ila --con 14 --at D4-2", "set Shark2 --no-threatens"],
    name_argument("whom", metavar="NAME"),
    *_TRAITS,
    option("--name", "NEW", "Rename it."),
)


def _remove(shell: Shell, *names: str, team: str | None = None) -> Answer:
    if not names and team is None:
        raise Misuse("Name those to remove, or give their `team`.")
    return shell.open(Roster).remove(*names, team=team)


remove_command = declare(
    Roster,
    ["remove Shark1 Shark2", "remove --team foes"],
    name_argument("names", nargs=-1, metavar="[NAME]..."),
    option("--team", "T", "All of that team."),
    run=_remove,
)
_POINTS = name_argument("names", nargs=-1, required=True, metavar="NAME... N")
_HALF = option("--half", "NAME", "It gets half, rounded down; may be repeated.", multiple=True)
hit_command = declare(Roster, ["hit Shark 7", "hit Eel1 Eel2 21 --half Eel3"], _POINTS, _HALF)
heal_command = declare(Roster, ["heal Ila 5"], _POINTS, _HALF)
