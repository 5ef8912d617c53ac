import pytest

from depthdie.encounter.sheet import typed_fields
from depthdie.errors import Refusal
from tests.host.files.reading import read_file

CLEAN = """\
[[creature]]
name = "Zoë #1"  # Not "Zoe".
con = 12
depth = -3
span = [1, 1, 3]
polearm = true

[[creature]]
name = "O'Eel"
body = ["D5", "E5-1"]
"""
COMMON = {"team": "foes", "size": "medium"}
CREATURES = [
    {"name": "Zoë #1", **COMMON, "con": 12, "depth": -3, "span": [1, 1, 3], "polearm": True},
    {"name": "O'Eel", **COMMON, "con": 10, "body": ["D5", "E5-1"]},
]
ILA = '[[creature]]\nname = "Ila"\n'

AS_SAVED = {
    "notepad": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "windows-1252": CLEAN.encode("cp1252"),
    "version": "format = 1\n" + CLEAN,
    "title": 'title = """The [[reef]]\n# 2"""\n' + CLEAN,
    "letter case": CLEAN.replace("creature", "Creature", 1).replace("con =", "CON ="),
    "plural": CLEAN.replace("creature", "creatures"),
    "numbers": CLEAN.replace("12", "12.0").replace("-3", '"-3"').replace("1, 3", "1.0, 3"),
    "typographic minus": CLEAN.replace("-3", "−3"),
    "curly quotes": CLEAN.replace('"O\'Eel"', "“O'Eel”").replace('"D5", "E5-1"', "“D5”, “E5-1”"),
    "swedish quotes": CLEAN.replace('"O\'Eel"', "”O'Eel”"),
    "no quotes": CLEAN.replace('"O\'Eel"', "O'Eel").replace('"D5", "E5-1"', "D5, E5-1"),
    "python's True": CLEAN.replace("true", "True"),
    "as in a CSV": CLEAN.replace("[1, 1, 3]", '"1x1x3"').replace('["D5", "E5-1"]', '"D5 E5-1"'),
    "no-break spaces": CLEAN.replace(" = ", "\u00a0=\u00a0"),
    "inline": """creature = [
        {name = "Zoë #1", con = 12, depth = -3, span = [1, 1, 3], polearm = true},
        {name = "O'Eel", body = ["D5", "E5-1"]},
    ]""",
}


@pytest.mark.parametrize("form", AS_SAVED)
def test_a_file_as_it_is_really_typed_reads_like_a_clean_one(saved, form):
    loaded = read_file(saved(AS_SAVED[form], "fight.toml"))
    assert [typed_fields(fighter) for fighter in loaded.fighters] == CREATURES


def test_a_bare_name_keeps_its_apostrophes(saved):
    loaded = read_file(saved("[[creature]]\nname = ’O’Eel’\n", "fight.toml"))
    assert loaded.fighters[0].name == "’O’Eel’"


def test_toml_is_known_by_its_text_when_notepad_adds_txt(saved):
    assert len(read_file(saved(CLEAN, "fight.toml.txt")).fighters) == 2


def test_the_gms_own_fields_are_named_and_ignored(saved):
    loaded = read_file(saved(f'title = "Reef"\n{ILA}xp = 15\n', "fight.toml"))
    assert loaded.notices == ["Ignored the field 'title'.", "Ignored the field 'xp'."]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "no creatures"),
        ('format = 1\ntitle = "Reef"\n', "no creatures"),
        (f"format = 2\n{ILA}conn = 1\n", "line 1, field format: This is format 2"),
        (f"{ILA}format = 2\n", "line 3, field format: This is format 2"),
        (f"fromat = 2\n{ILA}", "Did you mean format?"),
        (f"# a\n\n{ILA}\n# b\ndpeth = 1\n", "line 7, field 'dpeth'"),
        (f"{ILA}conn = 1\n", "Did you mean con?"),
        (f'{ILA}notes = """\n\n"""\ncon = 0\n', "line 6, field con"),
        (f"{ILA}con = 1\nCon = 2\n", "line 4, field con: It is given twice"),
        (f'\n\n{ILA}\nname = "Bram"\n', "line 6, field name: It is given twice"),
        (f"{ILA}\n{ILA}", "line 5, field name: 'Ila' is already at line 1"),
        (f"{ILA}[[creature]]\ncon = 1\n", "line 3, field name: This creature has no name"),
        (f'{ILA}[[creatrue]]\nname = "Bram"\n', "line 3, field 'creatrue'"),
        (f'{ILA}[[monster]]\nname = "Eel"\n', "line 3, field 'monster': This is not part"),
        (f'name = "Bram"\n{ILA}', "line 1, field 'name': This is not part"),
        ("creature = 3\n", "line 1: This is not a list of creatures"),
        ("[[creature]]\nname = 1.50\n", "line 2, field name"),
        ("[[creature]]\nname = Fish #2\n", "line 2, field name: This is not valid TOML"),
        (f'\n# c\n{ILA}\n\nat = "C4\n', "line 7, field at: This is not valid TOML"),
        ('creature = [\n{name = "A"},\n{name = "B", con = 0}]', "line 3, field con"),
        ('creature = [{name = "A"}, {name = "B", con = 0}]', "creature 2, field con"),
        ('creature = [{name = "A"}, {name = "B", format = 2}]', "creature 2, field format"),
        (f'{ILA}notes = """\n[[creature]]\ncon = 1\n"""\n"con" = 0\n', "line 7, field con"),
        (f"{ILA}at = [3, 4, -2]\n", "line 3, field at"),
    ],
)
def test_what_is_ambiguous_is_refused_with_its_line_and_field(saved, text, words):
    with pytest.raises(Refusal) as refusal:
        read_file(saved(text, "fight.toml"))
    assert words in str(refusal.value)
