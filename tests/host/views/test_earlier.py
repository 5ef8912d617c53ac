"""A scene that reuses an earlier one is drawn just as a new one is."""

import random

import pytest

from depthdie.views import Frame, Overlay, Scene, legend, plan_view, roster_view, side_view
from tests.host.views.scenes import scene_of


def shown(scene, selected):
    overlay = Overlay(selected)
    views = (view(scene, Frame(70, 20), overlay) for view in (plan_view, side_view, roster_view))
    flanks = [(one.victim, one.first, one.second) for one in scene.flanks]
    return [view.lines for view in views], legend(scene), flanks, scene.surrounded


def crowd(chance):
    kinds = ["", "", "", "size=large", "reach=15", "terrain=yes"]
    others = {
        f"C{n}": f"team={chance.choice(['party', 'foes'])} {chance.choice(kinds)} "
        f"at={chance.choice('BCDEFGHIJ')}{chance.randint(2, 9)}{chance.randint(-1, 1):+d}"
        for n in range(50)
    }
    walls = {"Cave": "terrain=yes span=3x3x3 at=M2", "Crab": "at=N3+1"}
    return scene_of(**walls, Eel="body=B2,C2,D2 weapons=both", **others)


@pytest.mark.parametrize("seed", range(3))
def test_after_any_change(seed):
    chance = random.Random(seed)
    scene, flanked, surrounded = crowd(chance), set(), set()
    for step in range(40):
        encounter = scene.encounter.copy()
        one = encounter.by_id[1] if step % 10 == 5 else chance.choice(encounter.fighters[2:])
        if step % 10 == 7:
            del encounter.by_id[one.id]
        elif step % 10 == 3:
            encounter.table = encounter.table._replace(active=one.id, rank=one.rank)
        else:
            rise = chance.choice((-1, 1)) if one.id != 1 else 1 - 2 * one.creature.depth
            encounter.put(one.swum(one.creature.risen(rise)))
        scene = Scene(encounter, scene)
        assert shown(scene, 2) == shown(Scene(encounter), 2)
        flanked.add(frozenset(scene.flanked))
        surrounded.add(2 in scene.surrounded)
    assert len(flanked) > 1 and surrounded == {False, True}
