"""A blast or an area as a volume: the outer faces of its cubes."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple
from xml.etree.ElementTree import Element

from rich.cells import cell_len

from depthdie.views.scene import Patch, Scene
from depthdie.views.svg.camera import Camera, middle
from depthdie.views.svg.extent import GRID
from depthdie.views.svg.shapes import FIRE, GOLD, LETTER, Position, add, draw_faces, write
from shared_rules.areas import Area, DepthBlast, meets
from shared_rules.rule_sets import RuleSet
from shared_rules.space import Box, Cube, common, halves, longest_side, sliced
from shared_rules.wire.scene import blast_text, read_blast

_MOST_BLOCKS, _LEAST_BLOCKS = 4000, 400
_EDGES = (64, 32, 16, 8, 4, 2, 1)  # The largest blast takes a few hundred blocks of the first.
_FONT_SIZE, _LONGEST_NAME = 24, 24
_SHADES = (0.2, 0.3, 0.42)  # For the faces across each axis.


class Volume(NamedTuple):
    """Blocks of `edge` cubes a side, numbered from the origin. Only a huge blast has `edge` > 1."""

    blocks: frozenset[Cube] = frozenset()
    edge: int = 1
    patch: Patch | None = None  # None for the blast.

    def box(self, first: Cube, last: Cube) -> Box:
        (ax, ay, az), (bx, by, bz), edge = first, last, self.edge
        low = (ax * edge, ay * edge, az * edge)
        return low, ((bx + 1) * edge - 1, (by + 1) * edge - 1, (bz + 1) * edge - 1)


def volumes_in(scene: Scene, near: Box) -> list[Volume]:
    """Those of the areas, and then that of the blast."""
    shapes = [*((patch.area.shape, patch) for patch in scene.patches), (scene.blast, None)]
    solid = [(shape, patch) for shape, patch in shapes if isinstance(shape, Area)]
    within = common(near, GRID) or near
    volumes = (volume_of(shape, within, len(solid))._replace(patch=p) for shape, p in solid)
    return [volume for volume in volumes if volume.blocks]


def volume_of(area: Area, within: Box, shared_by: int = 1) -> Volume:
    """The more volumes that a picture is `shared_by`, the coarser each large one is."""
    part, most = common(area.bounds, within), max(_LEAST_BLOCKS, _MOST_BLOCKS // shared_by)
    return _volume(blast_text(area), area.rules, part, most) if part else Volume()


def draw_volume(svg: Element, camera: Camera, volume: Volume) -> None:
    """An area is fainter than the blast, since it stays."""
    patch = volume.patch
    kind, colour, strength = ("area", patch.colour, 0.7) if patch else ("blast", FIRE, 1)
    group = add(svg, "g", class_=kind, fill=colour, stroke=colour, stroke_opacity=0.3 * strength)
    _draw_faces(group, camera, volume, strength)


def draw_reach(svg: Element, camera: Camera, volume: Volume) -> None:
    group = add(svg, "g", class_="reach", fill=GOLD, stroke=GOLD, stroke_opacity=0.14)
    _draw_faces(group, camera, volume, 0.4)


def _draw_faces(group: Element, camera: Camera, volume: Volume, strength: float) -> None:
    for axis, side in camera.sides_in_sight():
        # Seen straight on, faces at different distances coincide. Each is drawn once.
        outer = {
            tuple(camera.face(volume.box(block, block), axis, side))
            for block in volume.blocks
            if _beside(block, axis, side) not in volume.blocks
        }
        draw_faces(group, sorted(outer), fill_opacity=_SHADES[axis] * strength)


def draw_name(
    svg: Element, camera: Camera, volume: Volume, taken: list[Position]
) -> list[Position]:
    """Writes an area's name over it, clear of what is `taken`. Returns where the letters are."""
    if not (volume.patch and volume.blocks):
        return []
    centres = [camera.at(middle(volume.box(block, block))) for block in volume.blocks]
    x = (min(x for x, _ in centres) + max(x for x, _ in centres)) / 2
    lift = 0.6 * camera.cube * volume.edge * (camera.view != "above")
    y = max(_FONT_SIZE, min(y for _, y in centres) - lift)
    name = volume.patch.area.name
    name = name if cell_len(name) <= _LONGEST_NAME else volume.patch.mark  # The key explains it.
    half = round(cell_len(name) * _FONT_SIZE * LETTER / 2)
    for other in sorted(b for a, b in taken if abs(a - x) < half + _FONT_SIZE):
        y = other + 1.2 * _FONT_SIZE if abs(other - y) < 1.1 * _FONT_SIZE else y
    write(svg, name, (x, y), _FONT_SIZE, ink=volume.patch.colour)
    return [(x + offset, y) for offset in range(-half, half, _FONT_SIZE)]


def draw_layers(svg: Element, camera: Camera, blast: DepthBlast, colour: str = FIRE) -> None:
    """A blast that has only a depth may be anywhere on the layers that it reaches."""
    low, high = camera.extent
    if depths := [z for z in range(low[2], high[2] + 1) if blast.reaches_layer(z)]:
        box = sliced(camera.extent, 2, depths[0], depths[-1])
        faces = (camera.face(box, axis, side) for axis, side in camera.sides_in_sight())
        group = add(svg, "g", class_="blast", fill=colour, stroke=colour, stroke_dasharray="8 6")
        for face in faces if camera.view != "above" else ():
            draw_faces(group, [face], fill_opacity=0.18)


@lru_cache(maxsize=128)
def _volume(text: str, rules: RuleSet, within: Box, most: int) -> Volume:
    """In the smallest blocks of which it takes fewer than `most`."""
    area, volume = read_blast(text, rules), Volume()
    assert isinstance(area, Area)
    for edge in _EDGES:
        blocks = frozenset(islice(_blocks(area, within, edge), most))
        if len(blocks) == most:
            break
        volume = Volume(blocks, edge)
    return volume


def _blocks(area: Area, within: Box, edge: int) -> Iterator[Cube]:
    """Halves the space, and leaves out each half that the area misses."""
    first, last = ((x // edge, y // edge, z // edge) for x, y, z in within)
    parts = [(first, last)]
    while parts:
        part = parts.pop()
        if not meets(area, Volume(edge=edge).box(*part)):
            continue
        length, axis = longest_side(part)
        if length:
            parts += halves(part, axis, first)
        else:
            yield part[0]


def _beside(block: Cube, axis: int, side: int) -> Cube:
    x, y, z = block
    return x + side * (axis == 0), y + side * (axis == 1), z + side * (axis == 2)
