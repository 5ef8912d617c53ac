"""What a drag or an aim draws over the GM's picture. It is small, so that each step is quick."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element

from depthdie.encounter.facts import Progress
from depthdie.encounter.model import Fighter
from depthdie.notation import depth_name
from depthdie.views.scene import Scene
from depthdie.views.svg import bodies, flanks
from depthdie.views.svg.blast import draw_layers, draw_volume, volume_of
from depthdie.views.svg.board import LADDER, Layout, each_clipped, seen_in, windows_of
from depthdie.views.svg.shapes import draw_token, new_svg
from depthdie.views.svg.tokens import FOR_THE_GM
from shared_rules.areas import Area, DepthBlast
from shared_rules.flanking import Verdict


def move_overlay(scene: Scene, layout: Layout, now: Fighter, found: Sequence[Verdict]) -> Element:
    """The creature where it would be, with its path and the flanks that it would be part of."""
    svg, radius = new_svg(layout.width, layout.height), FOR_THE_GM.radius
    was = scene.by_id[now.id]
    for window, clipped in each_clipped(svg, windows_of(scene, layout)):
        camera, piece = window.camera, was._replace(fighter=now)
        if window.kind == LADDER and not now.creature.placed:
            lane = next((one for one in window.pieces if one.id == now.id), was).creature
            risen = lane.risen(now.creature.depth - lane.depth)
            piece = was._replace(fighter=now._replace(creature=risen, progress=Progress()))
        elif window.kind == LADDER or not now.creature.placed:
            continue
        bodies.draw_squares(clipped, camera, piece)
        bodies.draw_body(clipped, camera, piece)
        bodies.draw_path(clipped, camera, piece)
        involved = {piece.creature, *(c for f in found for c in (f.victim, f.first, f.second))}
        at = {one: camera.at(bodies.token_place(one)) for one in involved}
        flanks.draw_arrows(clipped, flanks.pairs_in(found, at.keys()), now.creature, at, radius)
        lines = [piece.tag, depth_name(now.creature.depth)]
        draw_token(clipped, piece, lines, at[piece.creature], radius).set("class", "ghost")
    return svg


def aim_overlay(scene: Scene, layout: Layout, blast: Area | DepthBlast) -> Element:
    svg, windows = new_svg(layout.width, layout.height), windows_of(scene, layout)
    for window, clipped in each_clipped(svg, windows):
        if isinstance(blast, DepthBlast):
            draw_layers(clipped, window.camera, blast)
        elif window.kind != LADDER:
            draw_volume(clipped, window.camera, volume_of(blast, seen_in(windows[0])))
    return svg
