"""Stat blocks as they copy from a PDF or a web page."""

import textwrap

import pytest

from depthdie.errors import Refusal
from tests.host.files.reading import read_file
from tests.support.stat_blocks import NAME, TEXTS, VALUES

PLAIN = ["2014", "2024", "pf1", "pf2"]
OLD, NEW = TEXTS["2014"], TEXTS["2024"]
ROW = OLD[OLD.index("STR") : OLD.index("\nSaving")]
COLUMN = "STR 21 (+5) DEX 12 (+1) CON 18 (+4) INT 4 (−3) WIS 13 (+1) CHA 6 (−2)"
AS_COPIED = {
    "scores in a column": OLD.replace(ROW, COLUMN.replace(" ", "\n")),
    "scores run together": OLD.replace(ROW, COLUMN.replace(" ", "")),
    "labels run together": OLD.replace("STR DEX CON INT WIS CHA", "STRDEXCONINTWISCHA"),
    "labels above their scores": OLD.replace(ROW, ROW.replace(" ", "\n")),
    "modifiers with no brackets": OLD.replace(ROW, ROW.replace("(", "").replace(")", "")),
    "modifiers alone": OLD.replace(ROW, "STR DEX CON INT WIS CHA Prof.\n+5 +1 +4 -3 0 -2 +3"),
    "modifiers first": OLD.replace(
        ROW, "STR DEX CON INT WIS CHA\n" + "+1 (12) " * 2 + "+4 (18) " * 4
    ),
    "hit points first": OLD.replace("Armor Class 16 (natural armor)\n", "").replace(
        "Speed", "Armor 16\nSpeed"
    ),
    "bullets": OLD.replace("\nA", "\n- A").replace("\nHit", "\n- Hit").replace("\nSp", "\n- Sp"),
    "a title and a page": OLD.replace(NAME, f"title: {NAME}\nStat Block\nWeeds p. 12"),
    "a level in brackets": TEXTS["pf2"].replace("Creature 7", "(Creature 7)"),
    "hit points of a part": TEXTS["pf2"].replace("HP 115", "HP (body) 115"),
    "a hazard": TEXTS["pf2"] + "Snare Hazard 2\nMelee root +9 (reach 60 feet), Damage 1",
    "no touch AC, and no sign": TEXTS["pf1"].replace("touch", "T").replace("Init +1", "Init 1"),
    "a page's title among the attacks": OLD.replace("Frond.", "Weeds of the Deep\nFrond."),
    "a chapter's title": f"Weeds of the Deep\n{OLD}",
    "a word like a label": OLD.replace("Saving Throws Str +8,", "Condition Immunities 60"),
    "small capitals": NEW.replace("Str ", "S tr ").replace("Con", "C on"),
    "lost minus signs": NEW.replace("−", ""),
    "one paragraph": " ".join(OLD.split()),
    "one paragraph, 2024": " ".join(NEW.split()),
    "empty lines and indents": OLD.replace("\n", "\n\n\t  "),
    "no-break spaces": OLD.replace("Class ", "Class\u00a0").replace(" ft", "\u00a0ft"),
    "colons": OLD.replace("Class", "Class:")
    .replace("Points", "Points:")
    .replace("eed 5", "eed: 5"),
    "values on the next line": OLD.replace("Class ", "Class\n").replace("Points ", "Points\n"),
    "joined letters": OLD.replace("swim", "f ly"),
    "soft hyphens": OLD.replace("reach", "re\u00adach"),
    "a badge": OLD.replace(NAME, f"{NAME}\nLegacy\nThis is out of date. Learn More"),
    "a rating": OLD.replace(NAME, f"{NAME}     CR 6 Brute"),
    "prose around it": f"Large ones are rare.\n{OLD}It lives in kelp.\n",
    "an object's armour": OLD.replace("Actions", "Each frond has\nAC 10; hp 5; and regrows."),
    "a rating stuck to the name": TEXTS["pf1"].replace(" CR", "CR"),
    "a class and no rating": TEXTS["pf1"].replace(" CR 8\nXP 4,800", "\nOld kelp druid 3"),
    "traits run together": TEXTS["pf2"].replace("N Huge Aquatic Plant", "NEHugeAquaticPlant"),
    "capitals": TEXTS["pf2"].upper().replace(NAME.upper(), NAME),
    "a sidebar": TEXTS["pf2"] + "It grows. " * 70 + "\nMelee root +9 (reach 60 feet), Damage 1",
}


@pytest.fixture
def check(saved):
    def check(text, names=(NAME,)):
        fighters = read_file(saved(text, "pasted.txt")).fighters
        assert [one.name for one in fighters] == list(names)
        for one in fighters:
            own = {"size": one.creature.size, "reach": one.creature.reach}
            assert {key: own.get(key) or getattr(one, key) for key in VALUES} == VALUES

    return check


@pytest.mark.parametrize("form", AS_COPIED)
def test_a_block_as_it_really_copies_reads_like_a_clean_one(check, form):
    check(AS_COPIED[form])


@pytest.mark.parametrize("width", range(34, 72, 3))
@pytest.mark.parametrize("form", PLAIN)
def test_lines_can_wrap_anywhere(check, form, width):
    check("\n".join(textwrap.fill(line, width) for line in TEXTS[form].splitlines()))


def test_blocks_of_every_game_can_follow_each_other(check):
    forms = [*PLAIN, "3.5", *PLAIN[::-1]]
    names = [f"Huge Weed {letter}" for letter in "ABCDEFGHI"]
    check("".join(TEXTS[f].replace(NAME, n) for f, n in zip(forms, names, strict=True)), names)


def test_a_table_above_a_markdown_block_is_no_csv(check):
    check("|Name|Size|\n|---|---|\n|Fry|Tiny|\n\n" + TEXTS["homebrewery"])


def test_the_name_and_the_notes_keep_their_own_dashes(saved):
    text = OLD.replace(NAME, "Kelp—Elder").replace("Cover.", "Cover (5–6).")
    (one,) = read_file(saved(text)).fighters
    assert (one.name, "Cover (5–6)." in one.notes) == ("Kelp—Elder", True)


@pytest.mark.parametrize(
    ("text", "field", "value"),
    [
        (TEXTS["pf1"].replace("Con 18", "Con —"), "con", "none"),
        (TEXTS["pf2"].replace("agile, reach 20 feet", "agile"), "reach", 5),
        (TEXTS["pf2"].replace("agile, reach 20 feet", "agile").replace("Huge", "Tiny"), "reach", 0),
        (OLD.replace("Saving Throws", "Initiative +6\nSaving Throws"), "init_bonus", 6),
        (OLD.replace("Huge plant", "Medium swarm of Tiny plants"), "size", None),
    ],
    ids=lambda value: str(value)[-9:],
)
def test_each_game_has_its_own_way_to_say_a_value(read, text, field, value):
    assert read(text)[0][0].get(field) == value


def test_what_a_block_lacks_is_said(read):
    (creature,), notices = read("Fry\nAC 12\nHP 3 + 2 a level\n")
    assert creature["ac"] == 12
    assert notices[1:5] == [
        "Took the default size, medium, for Fry.",
        "Took the default con, 10, for Fry.",
        "Took the default reach for Fry.",
        "Found no hit points for Fry.",
    ]


def test_a_block_with_no_name_is_never_taken_for_part_of_the_one_before(read):
    nameless = OLD.replace(f"{NAME}\n", "").replace("reach 20", "reach 30")
    (creature,), notices = read(OLD + nameless)
    assert creature["reach"] == 20
    assert notices[0].startswith("Left out stat block 2 ('Armor Class 16")
    with pytest.raises(Refusal, match="stat block 1, field name: This creature has no name"):
        read(nameless)


def test_nor_is_one_whose_armour_class_is_missing(read):
    (creature,), notices = read(OLD + OLD.replace("Armor Class", "Hide").replace("h 20", "h 30"))
    assert creature["reach"] == 20
    assert notices[0].startswith("Left out stat block 2 ('Speed 50 ft.")


@pytest.mark.parametrize("form", ["2014", "2024", "gm binder"])
@pytest.mark.parametrize("top", ["Variant: Elder Weeds", "ELDER WEEDS\nThe oldest have a root."])
def test_an_attack_in_a_sidebar_is_not_the_blocks_own(read, form, top):
    sidebar = f"{top}\nRoot. Melee Weapon Attack: +8 to hit, reach 30 ft. Hit: 9 damage.\n"
    (creature,), notices = read(TEXTS[form].partition("\n## Its lair")[0] + sidebar)
    assert creature["reach"] == 20
    assert notices[0].startswith(f"Left out stat block 2 ('{top[:11]}")


@pytest.mark.parametrize("form", PLAIN)
@pytest.mark.parametrize(
    "name",
    ["Kelp of the\nDeep", "Kelp\nof the Deep", "Kelp (Elder\nForm)", "Kelp\n(Elder)", "Sea-\nKelp"],
)
def test_a_name_that_plainly_wraps_is_whole(check, form, name):
    check(TEXTS[form].replace(NAME, name), [name.replace("-\n", "-").replace("\n", " ")])


def test_a_table_of_several_creatures_is_refused(read):
    with pytest.raises(Refusal, match="several creatures side by side"):
        read(TEXTS["3.5"].replace("(115 hp)", "(115 hp)\t4d8 (18 hp)"))


def test_two_columns_side_by_side_are_refused(read):
    lines = zip(OLD.splitlines(), NEW.splitlines(), strict=False)
    with pytest.raises(Refusal, match="Copy one column at a time"):
        read("".join(f"{left:100}{right}\n" for left, right in lines))
