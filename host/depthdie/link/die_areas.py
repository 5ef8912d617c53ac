"""The depths at which a die's creature would be in a lasting area.

The host applies the shared rules to each depth, since a die has no room for a hundred shapes.
"""

import re
from collections import defaultdict
from itertools import groupby

from depthdie.encounter import riders
from depthdie.encounter.areas import AreaNow, areas_now, is_in
from depthdie.encounter.entering import entered_by
from depthdie.encounter.model import Encounter, Fighter, Pairing
from depthdie.link.die_state import die_name
from shared_rules.areas import Area
from shared_rules.depth import clamp
from shared_rules.space import gaps
from shared_rules.wire.line import MAX_LINE_BYTES
from shared_rules.wire.scene import layers_text

_MOST_CUBES = 24  # Up or down. The die is told again after each move.
_MOST_RUNS = 6  # With the longest blast, they fill a line.
_LABEL_LENGTH = 9


def area_layers(seen: Encounter, me: Fighter, pairing: Pairing) -> str:
    """For the `scene` line. Where it is in none, it is told of one that it has passed through."""
    if not seen.table.areas:
        return ""
    here, cubes = me.anchors[pairing.segment - 1][2], me.anchors_of(pairing)
    depths = range(clamp(here - _MOST_CUBES), clamp(here + _MOST_CUBES) + 1)
    together = {one.id for one in riders.moving_with(seen, me)}
    by_depth: defaultdict[int, list[AreaNow]] = defaultdict(list)
    for area in areas_now(seen):
        if area.source in together:
            inside = list(depths) if area.holds(me) else []
        else:
            near = (depth for depth in depths if _may_meet(area, me, depth - here))
            risen = ((z, me.creature.risen(z - here, cubes[0], cubes[-1])) for z in near)
            inside = [depth for depth, creature in risen if is_in(area.shape, creature)]
        for depth in inside:
            by_depth[depth].append(area)
    labels = {depth: _label(areas) for depth, areas in by_depth.items()}
    if here not in labels and (passed := entered_by(seen, me)):
        labels[here] = "via " + _short(passed[-1], _LABEL_LENGTH - len("via "))
    grouped = ((label, list(run)) for label, run in groupby(depths, labels.get))
    runs = [(run[0], run[-1], label) for label, run in grouped if label]
    runs.sort(key=lambda run: max(run[0] - here, here - run[1]))
    return layers_text(sorted(runs[:_MOST_RUNS]))


def _may_meet(area: AreaNow, me: Fighter, rise: int) -> bool:
    if not isinstance(area.shape, Area):
        return True
    (_, _, bottom), (_, _, top) = area.shape.bounds
    is_level = me.creature.low[2] + rise <= top and me.creature.high[2] + rise >= bottom
    may_be_level = is_level or bool(me.creature.body)  # Only some of a serpent's cubes may rise.
    return may_be_level and gaps(area.shape.bounds, me.creature.box)[:2] == (0, 0)


def _label(areas: list[AreaNow]) -> str:
    """It ends with + if there are more, or with ? if only the area's depth is known."""
    first = min(areas, key=lambda area: not area.is_sure)
    end = "?" if not first.is_sure else "+" * (len(areas) > 1)
    return _short(first.name, _LABEL_LENGTH - len(end)) + end


def _short(name: str, length: int) -> str:
    """A long one goes by its last word: Fire for Wall of Fire."""
    words = re.findall("[A-Za-z0-9]+", die_name(name, MAX_LINE_BYTES)) or ["Area"]
    whole = " ".join(words)
    last = max(reversed(words), key=lambda word: not word.isdigit())
    return (whole if len(whole) <= length else last)[:length]
