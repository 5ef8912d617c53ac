"""A depth ladder: those with no square, side by side at their depths."""

from collections.abc import Sequence

from depthdie.encounter.facts import Progress
from depthdie.search.nearby import around
from depthdie.views.scene import Piece, Scene
from depthdie.views.svg.camera import Camera, Rect, Viewpoint
from depthdie.views.svg.extent import extent_of
from shared_rules.areas import DepthBlast
from shared_rules.creature import Creature


def laid_out(
    scene: Scene, on_it: Sequence[Piece], frame: Rect, gap: float, room: int = 0
) -> tuple[list[Piece], Camera]:
    """With `room`, it has that many layers past the creatures, and follows nothing else."""
    pieces = _in_lanes(on_it, max(1, int((frame.right - frame.left) / gap)))
    boxes = [piece.creature.box for piece in pieces] or [((1, 1, 0), (8, 1, 0))]
    if not room:
        boxes += [(cube, cube) for piece in pieces for cube in piece.fighter.path]
        if isinstance(scene.blast, DepthBlast):
            boxes.append(((1, 1, scene.blast.half_depth // 2),) * 2)
    (_, _, bottom), (_, _, top) = extent_of(boxes, scene.encounter.table)
    extent = (1, 1, bottom - room), (around(boxes)[1][0], 1, top + room)
    return pieces, Camera(extent, Viewpoint("side"), frame)


def _in_lanes(pieces: Sequence[Piece], lanes: int) -> list[Piece]:
    """Copies that stand side by side, by team, with a lane for each segment of a serpent.

    With too few lanes for one each, a block is only a token, in the first lane free at its depth.
    """
    laid, is_shared = [], sum(len(piece.fighter.anchors) for piece in pieces) > lanes
    last_used: dict[int, int] = {}  # By depth.
    for piece in sorted(pieces, key=lambda one: (one.creature.terrain, one.colour)):
        creature, anchors = piece.creature, piece.fighter.anchors
        depths = {z for _, _, z in anchors} if is_shared else {0}
        lane = 1 + max(last_used.get(depth, 0) for depth in depths)
        last_used |= dict.fromkeys(depths, lane + len(anchors) - 1)
        cubes = [(lane + index, 1, cube[2]) for index, cube in enumerate(anchors)]
        span = (1, 1, 1 if is_shared else creature.high[2] - creature.low[2] + 1)
        moved = Creature(
            creature.name,
            creature.team,
            at=cubes[0],
            span=None if creature.body else span,
            body=cubes if creature.body else None,
            down=creature.down,
            terrain=creature.terrain,
            rules=creature.rules,
        )
        fighter = piece.fighter._replace(creature=moved)
        if creature.placed:  # Its path across the squares would run off the ladder.
            fighter = fighter._replace(progress=Progress())
        laid.append(piece._replace(fighter=fighter))
    return laid
