"""Any input gives an answer that holds up, or a refusal. DEPTHDIE_SOAK=1 tries many more."""

import tomllib
from contextlib import suppress

import pytest
import tomli_w
from hypothesis import assume, given
from hypothesis import strategies as st

from depthdie import files, notation, typed_toml
from depthdie.encounter.fields import FIELDS, read_sheet
from depthdie.encounter.sheet import build, typed_fields
from depthdie.errors import Refusal
from depthdie.notation import name_key
from shared_rules.creature import SIZES
from shared_rules.space import on_grid
from tests.host.files.reading import read_file
from tests.support.seeded import seeded
from tests.support.stat_blocks import TEXTS, TREES

SCRAPS = [
    *FIELDS,
    *"\n\r\t ,;|=.#\\\"'[]{}-+/x0“”−\ufeff\0",
    *('"""', "'''", "[[creature]]\n", "format", "sep=;\n", "C4", "ZZ999-99", "none", "true"),
    *("1e999", "9" * 30, "1979-05-27", "\\ud800", "immense", " = "),
]
scraps = st.lists(st.sampled_from(SCRAPS) | st.characters(codec="utf-8"), max_size=8).map("".join)
cubes = st.tuples(st.integers(1, 702), st.integers(1, 999), st.integers(-99, 99))
words = (scraps | st.text(max_size=64)).map(lambda text: "".join(filter(str.isprintable, text)))
words = words.map(lambda text: text[:64].strip() or "x")
depths = st.integers(-99, 99).map(str)
flags = st.sampled_from(["true", "false"])


@st.composite
def bodies(draw):
    x, y, _ = draw(cubes)
    layers = draw(st.lists(st.integers(-99, 99), min_size=1, max_size=5))
    cubes_named = (notation.cube_name((x, min(999, y + i), z)) for i, z in enumerate(layers))
    return {"body": " ".join(cubes_named), "torn": "true"}


@st.composite
def fighters(draw):
    optional = {
        "team": words,
        "size": st.sampled_from(SIZES[:-2]),
        "con": st.integers(1, 99).map(str) | st.just("none"),
        "reach": st.integers(0, 200).map(lambda cubes: str(5 * cubes)),
        "weapons": st.sampled_from(["head", "both"]),
        **dict.fromkeys(("polearm", "threatens", "flankable", "hidden", "down", "terrain"), flags),
        **dict.fromkeys(("init", "init_bonus", "hp"), depths),
        "speed": st.integers(0, 1000).map(str),
    }
    span = {"span": st.tuples(*[st.integers(1, 64)] * 3).map(lambda s: "x".join(map(str, s)))}
    position = (
        bodies()
        | st.fixed_dictionaries({"at": cubes.map(notation.cube_name)}, optional=span)
        | st.fixed_dictionaries({"depth": depths}, optional=span)
        | st.fixed_dictionaries({"segment_depths": st.lists(depths, min_size=1).map(" ".join)})
    )
    typed = draw(st.fixed_dictionaries({"name": words}, optional=optional)) | draw(position)
    try:
        return build(read_sheet(typed))
    except Refusal:  # It sticks out of the map.
        assume(False)


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fuzz")

    def read(data, kind):
        (folder / f"f.{kind}").write_bytes(data)
        return read_file(folder / f"f.{kind}").fighters

    return read


def check_round_trip(read, party):
    for kind in ("toml", "csv", "tsv"):
        again = read(files.file_text(party, kind, {}).encode(), kind)
        assert list(map(typed_fields, again)) == list(map(typed_fields, party))
        assert [one.anchors for one in again] == [one.anchors for one in party]


@seeded(60)
@given(st.lists(fighters(), min_size=1, max_size=3, unique_by=lambda one: name_key(one.name)))
def test_what_is_exported_loads_the_same(read, party):
    check_round_trip(read, party)


@pytest.mark.parametrize("kind", ["toml", "csv"])
@seeded(100)
@given(st.lists(st.tuples(st.integers(0, 600), st.integers(0, 9), scraps), min_size=1, max_size=3))
def test_a_damaged_file_is_refused_or_gives_a_sound_encounter(read, kind, edits):
    text = files.file_text(
        read_file("example:reef").fighters[3:7], kind, {"rules": "5e", "floor": -9}
    )
    for at, cut, scrap in edits:
        at %= len(text)
        text = text[:at] + scrap + text[at + cut :]
    try:
        party = read(text.encode(), kind)
    except Refusal:
        return
    check_round_trip(read, party)


@pytest.mark.parametrize("form", TEXTS | TREES)
@seeded(25)
@given(st.lists(st.tuples(st.integers(0, 999), st.integers(0, 30), scraps), min_size=1, max_size=3))
def test_a_damaged_stat_block_is_refused_or_gives_a_sound_creature(read, form, edits):
    text = (TEXTS | TREES)[form]
    for at, cut, scrap in edits:
        at %= len(text)
        text = text[:at] + scrap + text[at + cut :]
    try:
        party = read(text.encode(), "txt")
    except Refusal:
        return
    check_round_trip(read, party)


@seeded(100)
@given(st.sampled_from([b"", b"\xff\xfe", b"name\n", b"[[creature]]\nname="]), st.binary() | scraps)
def test_any_bytes_give_creatures_or_a_refusal(read, start, rest):
    for kind in ("toml", "csv", "txt"):
        with suppress(Refusal):
            assert read(start + (rest if isinstance(rest, bytes) else rest.encode()), kind)


@seeded(60)
@given(st.dictionaries(scraps, scraps | st.lists(scraps, max_size=2), max_size=3), st.booleans())
def test_the_reader_never_changes_what_toml_means(table, multiline):
    text = '# a "b\n\n' + tomli_w.dumps(table, multiline_strings=multiline) + "# '''"
    assert typed_toml.loads(text) == tomllib.loads(text)


@seeded(200)
@given(scraps | st.text("AZaz019+-−/ ,.x", max_size=14))
def test_any_coordinate_is_refused_or_is_within_the_limits(text):
    with suppress(Refusal):
        assert on_grid(notation.parse_cube(text))
    with suppress(Refusal):
        assert all(map(on_grid, notation.parse_cubes(text)))
    with suppress(Refusal):
        point = notation.parse_point(text)
        assert notation.parse_point(notation.point_name(point)) == point
    with suppress(Refusal):
        assert abs(notation.parse_half_depth(text)) <= 2 * 99
    with suppress(Refusal):
        assert abs(notation.parse_whole(text)) < 10**9
    with suppress(Refusal):
        assert 0 <= min(notation.parse_span(text)) < 10**9


@seeded(60)
@given(cubes, cubes)
def test_a_cube_or_a_point_reads_back_from_its_name(cube, way):
    assert notation.parse_cube(notation.cube_name(cube).lower()) == cube
    neighbour = tuple(at + (to > at) - (to < at) for at, to in zip(cube, way, strict=True))
    point = tuple(a + b for a, b in zip(cube, neighbour, strict=True))
    assert notation.parse_point(notation.point_name(point)) == point
