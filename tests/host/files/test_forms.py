"""What holds for a stat block in any form."""

import io

import pytest

from depthdie.api import Fight
from depthdie.errors import Refusal
from tests.support.stat_blocks import NAME, TEXTS, TRAIT, TREES, VALUES

FORMS = TEXTS | TREES
AS_SAVED = {
    "utf-8": str.encode,
    "windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
}


@pytest.mark.parametrize("saving", AS_SAVED)
@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_same_creature_and_its_text_as_notes(read, form, saving):
    (creature,), notices = read(AS_SAVED[saving](FORMS[form]))
    notes = creature.pop("notes")
    assert creature == VALUES
    assert TRAIT in notes
    assert not set(notes) & set("<>{}*#|")
    assert notices == [
        f"Read {NAME}: huge, Con 18, AC 16, 115 hp, reach 20 ft, speed 40 ft, initiative +1."
    ]


@pytest.mark.parametrize("kind", ["csv", "txt", "toml"])
def test_an_export_that_has_a_block_in_its_notes_loads_as_an_export(gm, saved, tmp_path, kind):
    gm("load", saved(TEXTS["2014"], "block.txt"), "--pick", f"{NAME}:2")
    gm(f"set '{NAME}2' --hidden --hp 3")
    before = gm.json("show")["creatures"]
    gm("export", path := tmp_path / f"all.{kind}")
    assert gm.json("load", path.rename(tmp_path / "all"))["creatures"] == before


def test_a_dash_reads_what_is_pasted(gm):
    gm("load example:ceph")
    result = gm.invoke("load - --add --pick", f"{NAME}:2", input=TEXTS["2024"])
    assert result.stdout == "Added 2 creatures from the pasted text.\n"
    assert gm.creature(f"{NAME}2")["hp"] == 115
    assert "the pasted text: The file is empty" in gm.invoke("load -", input="").stderr


def test_the_api_takes_a_stream(tmp_path):
    with Fight(tmp_path / "e.db") as fight:
        (creature,) = fight.load(io.BytesIO(TREES["fight club"].encode())).data["creatures"]
        assert (creature["name"], creature["ac"]) == (NAME, 16)
        with pytest.raises(Refusal, match="the pasted text is larger than the limit of 50 MB"):
            fight.load(io.BytesIO(bytes(51 * 2**20)))


@pytest.mark.parametrize("form", ["2014", "5etools"])
def test_notes_that_are_too_long_are_cut_and_the_rest_is_read(read, form):
    (creature,), notices = read(FORMS[form].replace(TRAIT, "x" * 21_000))
    assert (creature["notes"].endswith("x" * 19_000), creature["reach"]) == (True, 20)
    assert "Cut the notes of" in notices[1]
