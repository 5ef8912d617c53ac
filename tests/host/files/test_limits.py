import tomllib

import pytest

from depthdie import files, typed_toml
from depthdie.errors import Refusal
from tests.host.files.reading import read_file

ILA = '[[creature]]\nname = "Ila"\n'


def crowd(count, kind):
    if kind == "csv":
        return "name\n" + "".join(f"Fish{number}\n" for number in range(count))
    return "".join(f'[[creature]]\nname = "Fish{number}"\n' for number in range(count))


@pytest.mark.parametrize("kind", ["csv", "toml"])
def test_a_thousand_creatures_load_and_one_more_does_not(saved, kind):
    assert len(read_file(saved(crowd(1000, kind), f"f.{kind}")).fighters) == 1000
    with pytest.raises(Refusal, match="at most 1,000 creatures"):
        read_file(saved(crowd(1001, kind), f"f.{kind}"))


def test_a_file_past_5_mb_is_refused(saved):
    with pytest.raises(Refusal, match="limit of 5 MB"):
        read_file(saved(ILA + "#" * files.MAX_BYTES, "f.toml"))


@pytest.mark.parametrize(
    ("start", "repeated"),
    [
        ("a = ", "["),
        ("a = ", "{a="),
        ("", "a."),
        ("a = [", "1,"),
        ("con = ", "1"),
        ('a = """', "x"),
    ],
)
def test_toml_that_would_stall_the_parser_never_reaches_it(saved, monkeypatch, start, repeated):
    monkeypatch.delattr(tomllib, "loads")
    with pytest.raises(Refusal, match="line 3: This is far longer, or more deeply nested"):
        read_file(saved(ILA + start + repeated * 1_600_000, "f.toml"))


@pytest.mark.parametrize(
    "value", ["[[]," * 5000, "{a.a.a.a.a.a={x=[],b=" * 150 + "1" + "}}" * 150], ids=len
)
def test_toml_nested_past_pythons_limit_is_refused(saved, value):
    with pytest.raises(Refusal, match="more deeply nested"):
        read_file(saved(f"{ILA}con = {value}", "f.toml"))


def test_too_many_creatures_never_reach_the_parser(saved, monkeypatch):
    monkeypatch.delattr(tomllib, "loads")
    with pytest.raises(Refusal, match="line 2001: An encounter holds at most 1,000"):
        read_file(saved(crowd(2000, "toml"), "f.toml"))


def test_comments_and_blank_lines_count_as_lines_and_not_as_length(saved):
    text = ILA + "\n" * 1_000_000 + "# " + "x" * 2_000_000 + "\ncon = 0"
    with pytest.raises(Refusal, match="line 1000004, field con"):
        read_file(saved(text, "f.toml"))


def test_quoted_text_is_not_taken_for_nesting(saved):
    text = f'{ILA}notes = "{".[" * 100}"\n'
    assert len(read_file(saved(text, "f.toml")).fighters) == 1


def test_the_largest_encounter_is_within_what_the_reader_allows(gm):
    body = ",".join(f"ZY{row}-99" for row in range(900, 964))
    traits = "--weapons both --reach 1000 --polearm --no-threatens --no-flankable"
    traits += " --init -999 --init-bonus -99 --hp 99999 --speed 1000 --hidden --down --terrain"
    gm(f"add {'𝔵' * 64} --team {'y' * 64} --body {body} {traits}")
    creature = gm("export").removeprefix("format = 1\n") + "torn = true\n"
    assert len(typed_toml.loads(creature * 1000)["creature"]) == 1000


@pytest.mark.parametrize("rest", ["Ila" + "," * 100_000, '"",""\n' * 60_000, "x" * 200_000])
def test_a_csv_too_vast_to_be_an_encounter_is_refused(saved, rest):
    with pytest.raises(Refusal, match=r"far more cells|far too long"):
        read_file(saved("name,team\n" + rest))
