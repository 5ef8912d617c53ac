"""5etools' copies, Pathbuilder's sums, and Obsidian's notes."""

import json

import pytest

from depthdie.errors import Refusal
from tests.support.stat_blocks import (
    FIVE_E_TOOLS,
    NAME,
    PATHBUILDER,
    TEXTS,
    VALUES,
    XML,
    YAML,
    note,
)

WILTED = {"name": "Wilted", "source": "ROT"}
HALVED = {"mode": "scalarMultProp", "prop": "average", "scalar": 0.5}
TEMPLATE = WILTED | {
    "apply": {
        "_root": {"speed": {"walk": 10}},
        "_mod": {"hp": HALVED, "_": {"mode": "maxSize", "max": "L"}},
    }
}
ROOT = {"name": "Root", "entries": ["{@atkr m} {@hit 2}, reach 30 ft."]}


def elder(own=(), **more):
    copy = {"name": NAME.lower(), "source": "reef", **more}
    return {"name": "Elder", "source": "DEEP", "_copy": copy, **dict(own)}


def book(*monsters, **more):
    return json.dumps({"monster": monsters, **more})


def values(creature):
    return {key: creature.get(key) for key in VALUES}


@pytest.mark.parametrize(
    ("copy", "changed"),
    [
        (
            elder({"hp": {"average": 150}, "initiative": {"proficiency": 2}}),
            {"hp": 150, "init_bonus": 7},
        ),
        (elder(_mod={"action": {"mode": "appendArr", "items": ROOT}}), {"reach": 30}),
        (elder(_mod={"action": {"mode": "removeArr", "names": "Frond"}}), {"reach": 5}),
        (
            elder(_mod={"action": [{"mode": "replaceArr", "replace": "Frond", "items": [{}]}]}),
            {"reach": 5},
        ),
        (elder(_mod={"action": "remove"}), {"reach": None}),
        (
            elder(
                _mod={
                    "*": {"mode": "replaceTxt", "replace": "20 FT", "with": "25 ft", "flags": "i"}
                }
            ),
            {"reach": 25},
        ),
        (elder(_mod={"_": {"mode": "setProp", "prop": "hp.average", "value": 9}}), {"hp": 9}),
        (elder(_mod={"hp.average": {"mode": "setProps", "props": 8}}), {"hp": 8}),
        (elder(_mod={"hp": {"mode": "rollAgain"}}), {"hp": None}),
        (elder({"speed": {"fly": {"condition": "(at 30 ft.)", "number": 25}}}), {"speed": 25}),
        (elder(_templates=[WILTED]), {"hp": 57, "size": "large", "speed": 10}),
    ],
)
def test_a_copy_has_its_changes_and_its_original_has_none(read, copy, changed):
    creatures, _ = read(book(copy, FIVE_E_TOOLS, monsterTemplate=[TEMPLATE]))
    assert list(map(values, creatures)) == [VALUES | changed, VALUES]


def test_a_change_that_is_not_made_is_named_in_the_notes(read):
    text = book(elder(_mod={"_": {"mode": "addSpells"}}), FIVE_E_TOOLS)
    assert "changes not applied to these notes addSpells" in read(text)[0][0]["notes"]


def test_a_copy_names_each_file_that_it_needs_and_is_followed_across_files(gm, saved):
    younger = {"name": "Sprout", "_copy": {"name": "Elder", "source": "DEEP"}}
    own = saved(book(younger, elder(_templates=[WILTED])), "bestiary-deep.json")
    assert "Load 'bestiary-reef.json' with this one" in gm.refused("load --pick Sprout", own)
    reef = saved(book(FIVE_E_TOOLS), "bestiary-reef.json")
    assert "Load template.json with this one" in gm.refused("load --pick Sprout", own, reef)
    templates = saved(json.dumps({"monsterTemplate": [TEMPLATE]}), "template.json")
    (sprout,) = gm.json("load --pick Sprout", own, reef, templates)["creatures"]
    assert (sprout["hp"], sprout["reach"]) == (57, 20)


def test_copies_of_each_other_are_refused(read):
    circle = FIVE_E_TOOLS | {"_copy": {"name": "Elder", "source": "DEEP"}}
    with pytest.raises(Refusal, match="It is a copy of 'Elder'"):
        read(book(elder(), circle))


def test_only_a_homebrew_files_monsters_are_read(read):
    assert len(read(book(FIVE_E_TOOLS, spell=[elder()], object=[FIVE_E_TOOLS]))[0]) == 1


@pytest.mark.parametrize("number", [int, str])
def test_a_pathbuilder_hero_is_worked_out_and_joins_the_party(read, number):
    (hero,), _ = read(json.dumps(json.loads(json.dumps(PATHBUILDER), parse_int=number)))
    assert hero == {
        **{"team": "party", "size": "small", "con": 16, "ac": 20, "speed": 35},
        "hp": 6 + 2 + 4 * (8 + 1 + 3),
        "init_bonus": 4 + 4 + 4 + 1,
        "notes": "class Druid; level 4",
    }


@pytest.mark.parametrize(
    "yaml",
    [
        "name: Kelp\nsize: Huge\nAC: 16, touch 9\nHP: 115\nINI: +1\nspeed: 50 ft., swim 40 ft.\n"
        "reach: 10 ft. (20 ft. with frond)\npf1e_stats: [21, 12, 18, 4, 13, 6]\n",
        "name: Kelp\nsize: Huge\nac: 16\nhp: 115\nmodifier: 1\nspeed: swim 40 feet\n"
        "abilityMods: [5, 3, 4, -3, 1, -2]\nattacks:\n"
        "- {name: Melee, desc: 'frond +18 ([[reach|reach 20 feet]])'}\n"
        "- {name: Ranged, desc: 'spore +9 (reach 60 feet)'}\n",
        YAML + "source: Weeds: Volume 2\ncr: -\nlore: *old\n",
        YAML.replace("[21, 12, 18, 4, 13, 6]", "[5, 1, 4, -3, 1, -2]"),
        YAML.replace("Weed hides", "Weed\x96hides"),
        YAML + "made: !!python/object/apply:os.abort []\nwhen: 2026-13-45\n",
    ],
    ids=["pf1", "pf2", "stray colons", "modifiers", "a control character", "tags and dates"],
)
def test_a_note_is_read_as_it_is_typed(read, yaml):
    assert values(read(note(yaml))[0][0]) == VALUES


def test_a_printed_block_beside_a_notes_yaml_is_pointed_out(read):
    creatures, notices = read(note(YAML) + TEXTS["gm binder"].replace(NAME, "Elder"))
    assert list(map(values, creatures)) == [VALUES]
    assert notices[0].startswith("Ignored the printed stat blocks")


def test_a_note_can_build_on_another_block(read):
    own = note(f"monster: {NAME}\nname: Elder\nhp: 150\nhidden: true\n")
    (creature, _), _ = read(own + note(YAML))
    assert (values(creature), creature["hidden"]) == (VALUES | {"hp": 150}, True)
    with pytest.raises(Refusal, match=f"copy of '{NAME}', from another file. Load the note"):
        read(own)


BOMB = "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(9))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (note(YAML + YAML), "stat block 1: It gives name twice"),
        (YAML + "\tcr: 3\n", r"line \d+: This is not valid YAML"),
        (note(YAML + "a0: &a0 x\n" + BOMB), "far larger"),
        (note(YAML + "a: &a [*a]\n"), "far larger"),
        (note(YAML + f"a: {'[' * 51}{']' * 51}\n"), "more deeply nested"),
        (f'<?xml version="1.0"?><!DOCTYPE a [<!ENTITY e SYSTEM "e.txt">]>{XML}', "entities"),
        (f"<compendium>{'<a/>' * 3_000_000}{XML}</compendium>", "far larger"),
        ("# Weeds\n" + "**a " * 800_000, "1,500,000 lines and marks"),
        ("a" * 21 * 2**20, "limit of 20 MB"),
        (
            book(
                FIVE_E_TOOLS | {"trait": ["a" * 1000] * 200},
                elder(_mod={"trait": [{"mode": "replaceTxt", "replace": "a", "with": "aa"}] * 99}),
            ),
            "too many, or too large",
        ),
    ],
    ids=lambda value: value[-20:],
)
def test_what_has_two_meanings_or_no_end_is_refused(read, text, words):
    with pytest.raises(Refusal, match=words):
        read(text)
