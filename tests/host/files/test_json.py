"""Other tools' JSON, with invented creatures in each tool's layout."""

import copy
import json
from contextlib import suppress

import pytest

from depthdie.errors import Refusal
from tests.support.stat_blocks import FIVE_E_TOOLS, NAME, PATHBUILDER, PF2E_TOOLS

SNAP = "Melee Weapon Attack: +4 to hit, reach 10 ft., one target."
SPIT = "Ranged Weapon Attack: +4 to hit, range 30/120 ft., one target."
MAW = {"size": "huge", "con": 20, "reach": 10, "init_bonus": 2, "hp": 90, "speed": 40}


def weapon(kind="natural", properties=(), way="melee", **far):
    activities = {"a1": {"type": "attack", "attack": {"type": {"value": way}}}}
    system = {"type": {"value": kind}, "properties": properties, "range": far}
    return {"type": "weapon", "system": system | {"activities": activities}}


def old_weapon(action, text="", **far):
    system = {"actionType": action, "range": far, "description": {"value": text}}
    return {"type": "weapon", "system": system}


def dnd5e(*items, bonus=""):
    system = {
        "abilities": {"con": {"value": 20}, "dex": {"value": 14}},
        "attributes": {
            "hp": {"value": 0, "max": 90},
            "init": {"bonus": bonus},
            "movement": {"walk": 50, "swim": 40, "fly": 0, "units": "ft"},
        },
        "details": {"cr": 9},
        "traits": {"size": "huge"},
    }
    return {"name": "Maw", "type": "npc", "system": system, "items": list(items)}


def strike(*traits, **more):
    return {"type": "melee", "system": {"traits": {"value": traits}, **more}}


def pf2e(*items, size="huge", **attributes):
    speed = {"value": 15, "otherSpeeds": [{"type": "swim", "value": 40}]}
    system = {
        "abilities": {"con": {"mod": 5}},
        "attributes": {"hp": {"value": 90, "max": 90}, "speed": speed, **attributes},
        "perception": {"mod": 2},
        "traits": {"size": {"value": size}},
    }
    return {"name": "Maw", "type": "npc", "system": system, "items": list(items)}


IMPROVED = {
    "Name": "Maw",
    "Type": "Huge beast, unaligned",
    "HP": {"Value": 90, "Notes": "(12d12)"},
    "Speed": ["10 ft.", "swim 40 ft."],
    "Abilities": {"Dex": 12, "Con": 20},
    "Saves": [{"Name": "Con", "Modifier": 3}],
    "InitiativeModifier": 1,
    "Actions": [{"Name": "Snap", "Content": SNAP}, {"Name": "Spit", "Content": SPIT}],
}
SRD = {
    "name": "Maw",
    "size": "Huge",
    "hit_points": 90,
    "speed": {"walk": "10 ft.", "swim": "40 ft."},
    "dexterity": 15,
    "constitution": 20,
    "actions": [{"name": "Snap", "desc": SNAP}, {"name": "Spit", "desc": SPIT}],
}
AS_HTML = {
    "name": "Maw",
    "meta": "Huge beast, unaligned",
    "Hit Points": "90 (12d12 + 12)",
    "Speed": "10 ft., swim 40 ft. ",
    "DEX": "14",
    "CON": "20",
    "Actions": "<p><em>Melee Weapon Attack:</em> +4 to hit, reach <b>10 ft.</b></p>",
}
LAYOUTS = {
    "dnd5e": dnd5e(weapon(reach=10)),
    "dnd5e before Foundry 10": json.loads(
        json.dumps(dnd5e(old_weapon("mwak", value=10))).replace('"system"', '"data"')
    ),
    "pf2e": pf2e(strike("agile", "reach-10"), strike()),
    "improved initiative": {"Creatures.maw": IMPROVED, "SavedEncounters.a": [IMPROVED]},
    "improved initiative, as text": {"x.Creatures.maw": json.dumps(IMPROVED), "x.User": "{"},
    "5e-bits": [SRD],
    "open5e": {"count": 1, "results": [SRD | {"speed": {"walk": 10, "swim": 40}}]},
    "html": [AS_HTML],
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_the_same_creature(read, layout):
    (creature,), notices = read(json.dumps(LAYOUTS[layout]), name="maw.json")
    creature.pop("notes", None)
    assert creature == MAW
    assert notices == [
        "Read Maw: huge, Con 20, 90 hp, reach 10 ft, speed 40 ft, initiative +2.",
        "Found no AC for Maw.",
    ]


@pytest.mark.parametrize(
    ("actor", "reach"),
    [
        (dnd5e(weapon()), 5),
        (dnd5e(weapon(reach=0)), 0),
        (dnd5e(weapon("martialM", ["rch"])), 10),
        (dnd5e(weapon("simpleM", ["thr"], value=20, long=60)), 5),
        (dnd5e(weapon(way="", value=120, reach=10)), 10),
        (dnd5e(weapon(way="", value=120), weapon("martialR", way="ranged", value=150)), None),
        (dnd5e(weapon(reach=4.5, units="m")), 15),
        (dnd5e(weapon(value=60) | {"type": "spell"}), None),
        (dnd5e(old_weapon("mwak", value=20, long=60), old_weapon("rwak", value=80)), 5),
        (dnd5e(old_weapon("mwak", "<b>+2 to hit,</b>, <b>0 ft.,</b> one target")), 0),
        (pf2e(strike("thrown-20")), 5),
        (pf2e(strike("reach")), 10),
        (pf2e(strike(), size="tiny"), 0),
        (pf2e(strike("range-increment-60"), strike(range={"increment": 30})), None),
    ],
)
def test_an_actors_reach_is_that_of_its_longest_melee_attack(read, actor, reach):
    (creature,), notices = read(json.dumps(actor))
    assert creature.get("reach") == reach
    assert ("Took the default reach for Maw." in notices) == (reach is None)


def test_an_actors_notes_are_its_attacks_and_features_without_their_markup(read):
    snap = old_weapon("mwak", "<p>Bites &amp; <em>holds</em>.</p>") | {"name": "Snap"}
    spell = snap | {"name": "Fog", "type": "spell"}
    assert read(json.dumps(dnd5e(snap, spell)))[0][0]["notes"] == "Items:\nSnap.\nBites & holds."


def test_a_character_has_its_races_speed_and_no_reach_from_a_stowed_weapon(read):
    pike, race = weapon(reach=10), {"type": "race", "system": {"movement": {"walk": 25}}}
    pike["system"]["equipped"] = False
    actor = dnd5e(weapon(reach=5), pike, race) | {"type": "character"}
    actor["system"]["attributes"]["movement"] = {"walk": None, "hover": False}
    (creature,), _ = read(json.dumps(actor))
    assert (creature["speed"], creature["reach"]) == (25, 5)


@pytest.mark.parametrize(
    ("actor", "bonus"),
    [(dnd5e(bonus="3"), 5), (dnd5e(bonus="@prof * 2"), 10), (pf2e(adjustment="elite"), 4)],
)
def test_an_actors_initiative_bonus_is_worked_out(read, actor, bonus):
    assert read(json.dumps(actor))[0][0]["init_bonus"] == bonus


def test_a_value_that_makes_no_sense_is_a_notice(read):
    (creature,), notices = read(json.dumps([SRD | {"size": "Vast"}, {"name": "A spell"}]))
    assert "size" not in creature
    assert notices[0] == "Ignored 'A spell': no stat block."
    assert notices[-1].startswith("Ignored the size at creature 1: There is no size 'Vast'.")


def test_players_characters_join_the_party(read):
    backup = {"PersistentCharacters.a": {"StatBlock": IMPROVED | {"Player": "player"}}}
    for document in (backup, dnd5e() | {"type": "character"}):
        assert read(json.dumps(document))[0][0]["team"] == "party"


def test_a_long_list_is_picked_from(read):
    text = json.dumps([{"name": f"Fish{n}", "constitution": n} for n in range(1001)])
    assert [one["con"] for one in read(text, "Fish12:2")[0]] == [12, 12]
    with pytest.raises(Refusal, match="with --pick"):
        read(text)


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("f.json", '{"name": "a package"}', "JSON of another kind"),
        ("f.json", json.dumps([SRD, SRD | {"name": None}]), "creature 2, field name"),
        ("f.json", "// Mine\n{}", "line 1: This is not valid JSON"),
        ("f.txt", "[]", "JSON of another kind"),
        ("f.json", json.dumps(dnd5e() | {"_stats": {"systemId": "pf1"}}), "Foundry's 'pf1' system"),
        ("f.json", '[\n{"name": "Maw",}]', "line 2: This is not valid JSON"),
        ("f.json", '{"a":' * 100_000, "more deeply nested"),
        ("f.json", "[{}" + ",1" * 200_000 + "]", "more deeply nested"),
        ("f.xml", "<compendium>\n<monster/>", "line 2: This is not valid XML"),
        ("f.xml", "<?xml version='1.0'?><spells/>", "XML of another kind"),
        ("f.csv", "<!DOCTYPE html>\n<p>Sign in\nname\nIla", "There is no stat block here"),
        ("f.csv", "<npcs>\nname\n<size>L</size>\n</npcs>", "There is no stat block here"),
        ("f.yml", "name: Maw\nsize: huge\n", "YAML of another kind"),
        ("f.txt", "The party rests.\nIt rains.\n", "There is no stat block here"),
        ("f", b"%PDF-1.4\0\1", "is a PDF"),
        ("f.numbers", b"PK\3\4", "is an Apple Numbers workbook"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_format_that_is_not_read_is_named(read, name, content, words):
    with pytest.raises(Refusal, match=words):
        read(content, name=name)


@pytest.mark.parametrize("name", ["f.json", "f.md"])
def test_a_csv_still_loads_under_any_extension(read, name):
    assert read("name,con\nIla,12\n", name=name)[0] == [{"con": 12}]


CHANGES = [
    {"mode": "replaceTxt", "replace": "a", "with": "b"},
    {"mode": "replaceArr", "replace": "Maw", "items": {"name": "Fin"}},
    {"mode": "scalarMultProp", "prop": "average", "scalar": 2},
    {"mode": "setProp", "prop": "average", "value": 2},
    {"mode": "maxSize", "max": "L"},
]
WILTED = {"name": "Wilted", "source": "REEF"}
COPY = {"name": NAME, "source": "REEF", "_templates": [WILTED], "_mod": {"hp": CHANGES}}
OTHERS = {
    "5etools": {
        "monster": [FIVE_E_TOOLS, {"name": "Copy", "_copy": COPY}],
        "monsterTemplate": [WILTED | {"apply": {"_root": {"size": "L"}}}],
    },
    "pf2etools": PF2E_TOOLS,
    "pathbuilder": PATHBUILDER,
}


def places(node, path=()):
    inner = node.items() if type(node) is dict else enumerate(node) if type(node) is list else ()
    for key, value in inner:
        yield (*path, key)
        yield from places(value, (*path, key))


@pytest.mark.parametrize("layout", ["dnd5e", "pf2e", "5e-bits", *OTHERS])
def test_a_value_of_the_wrong_kind_anywhere_is_no_crash(read, layout):
    clean = json.loads(json.dumps((LAYOUTS | OTHERS)[layout]))
    for *way, last in places(clean):
        for wrong in (None, True, -1e99, "\ud800", [[1]], {"a": {}}):
            node = document = copy.deepcopy(clean)
            for key in way:
                node = node[key]
            node[last] = wrong
            with suppress(Refusal):
                "".join(read(json.dumps(document))[1]).encode()
