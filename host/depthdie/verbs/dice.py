"""The options of `devices`, `pair` and `unpair`."""

from collections.abc import Sequence

from depthdie.api import Answer
from depthdie.api.dice import Dice
from depthdie.verbs.common import NAMES, PORTS, Whole, declare, flag, option
from depthdie.verbs.shell import Shell


def _pair(
    shell: Shell,
    *names: str,
    segment: int,
    keep_depth: bool,
    ports: Sequence[str],
    device: str | None = None,
) -> Answer | None:
    if device is None:
        shell.pair_by_ok(names, segment, keep_depth, ports)
        return None
    answer = shell.open(Dice).pair(*names, device=device, segment=segment, keep_depth=keep_depth)
    if shell.as_json:
        answer.remarks += answer.lines
    return answer


devices_command = declare(Dice, ["devices"], PORTS)
pair_command = declare(
    Dice,
    ["pair Ila Bram Coral", "pair Ila --device 3fa91c", "pair Serpent --segment 5"],
    NAMES,
    option("--device", "ID", "This die, without waiting for a press."),
    option("--segment", "K", "Which cube of a serpent.", type=Whole(), default=1),
    flag("--keep-depth", "The creature takes the die's depth."),
    PORTS,
    run=_pair,
)
unpair_command = declare(
    Dice,
    ["unpair Ila", "unpair Serpent --segment 5"],
    NAMES,
    option("--segment", "K", "Only that cube's die, of a serpent.", type=Whole()),
)
