"""The flanks that a die works out before a press, and keeps until its scene changes."""

import random

import pytest

from die import scene as scene_module
from die.scene import LocalScene
from shared_rules.creature import Creature
from shared_rules.rule_sets import ENDLESS_BLUE
from shared_rules.wire.line import decode, encode
from shared_rules.wire.scene import creature_fields, scene_sum
from tests.pico import crowds

ME = Creature("Me", "party", at=(4, 4, 0))


def send(scene, creatures):
    lines = [
        decode(encode("a1", "near", {"slot": slot} | creature_fields(one, "x", one.team == "foes")))
        for slot, one in enumerate(creatures)
    ]
    for line in lines:
        line.fields.setdefault("team", 0)
        scene.stage(line)
    fields = {"token": "t", "sum": scene_sum(line.check for line in lines), "last": 63}
    assert scene.commit(decode(encode("a1", "scene", fields)))


def foes_at(depth):
    return [Creature("Foe", "foes", at=(x, 4, depth)) for x in (3, 5)]


def think_to_the_end(scene):
    while scene.work or scene.look_ahead:
        scene.think()


@pytest.mark.parametrize("depth", [-1, 1])
def test_a_press_after_a_pause_needs_no_search(monkeypatch, depth):
    scene = LocalScene(ENDLESS_BLUE)
    send(scene, [ME, *foes_at(depth)])
    scene.restart_work(0, 0)
    think_to_the_end(scene)
    assert not scene.flanked
    monkeypatch.setattr(scene_module, "flanks_upon", None)
    monkeypatch.setattr(scene_module, "flanks_by", None)

    scene.restart_work(depth, 0)
    scene.finish()

    assert scene.flanked


@pytest.mark.parametrize("crowd", [crowds.MIXED, crowds.AS_SERPENT], ids=["block", "serpent"])
def test_the_marks_follow_the_rules_wherever_the_search_is_interrupted(crowd):
    chance, scene, depth, seen = random.Random(1), LocalScene(ENDLESS_BLUE), crowds.TOP, set()
    for step in range(200):
        if step % 20 == 0:
            creatures = crowds.creatures(crowd, seed=step // 20 % 3)
            send(scene, creatures)
        else:
            depth = max(crowds.BOTTOM, min(crowds.TOP, depth + chance.choice((-1, 1))))
        scene.restart_work(depth, 0)
        for _ in range(chance.randrange(150)):
            scene.think()
        if not scene.work:
            marks = {name for name in ("flanked", "flanking") if getattr(scene, name)}
            assert marks == crowds.marks_due(creatures, depth), step
            seen.add(frozenset(marks))
    assert len(seen) > 1
