"""Every reply is compared, byte for byte, between two fights that players must not tell apart."""

import pytest

from depthdie.api import Fight
from depthdie.link.die_scene import SceneLines
from depthdie.link.die_state import state_fields
from depthdie.web import changes
from tests.support.gm import Gm
from tests.support.web import served

SEEN = [
    "add Ila --team party --con 12 --at C4-3 --speed 30",
    "add Bram --team party --at F6-3",
    "add Shark --at D4-3",
    "add Eel --team eels --at G7-3",
    "add Crab --depth -2",
]
HIDDEN = [
    "add Shade --at B4-3 --hidden --reach 10",  # It flanks Ila, may strike, and takes a tag.
    "add Rogue --team party --at E4-3 --hidden",  # It flanks with Ila.
    "add Spy --team spies --size huge --at Z30-20 --hidden",  # It is far off, and off the table.
    "add Imp --at C3-3 --hidden",  # It is where Ila goes.
    "add Wyrm --segments 3 --hidden",
    "add Reef --terrain --at C3-3 --hidden",
]
READS = ["", "state", "view", "view?from=above", "view?from=side&turn=90", "spots"]
READS += [f"preview?to={cube}" for cube in ("C3", "A1", "B4", "E4", "Shade", "Z30-20")]
READS += [f"aim?shape={shape}&feet=15&best" for shape in ("sphere", "cone")]
READS += ["aim?shape=sphere&feet=10&x=4&y=8&z=-6"]
ORDERS = [
    ("propose", {"shape": "sphere", "feet": 10, "at": "B4-3"}),
    ("move", {"to": "C3"}),
    ("move", {"to": "Shade"}),
    ("step", {"cubes": 1}),
    ("end-turn", {}),
    ("end-turn", {}),
]


def all_replies(path, lines):
    gm = Gm(path)
    for line in lines:
        gm(line)
    with served(gm) as site:
        pages, replies = (site.screen, site.seats["Ila"]), []
        for route, fields in ORDERS:
            replies += [page.get(read) for page in pages for read in READS]
            replies += [page.post(route, **fields) for page in pages]
    assert {reply.status for reply in replies} >= {200, 400, 403}
    return replies


@pytest.mark.parametrize("more", [[], ["blast sphere 10 --at C4-3"]], ids=["plain", "blast"])
def test_hidden_creatures_change_no_byte(tmp_path, more):
    without = [*SEEN, "init Ila 20 Shark 15 Bram 10", *more]
    among = [*HIDDEN[:3], *SEEN, *HIDDEN[3:], "up Spy 30", "init Ila 20 Shark 15 Shade 12 Bram 10"]
    assert all_replies(tmp_path / "a.db", without) == all_replies(tmp_path / "b.db", among + more)


def test_the_same_creatures_in_plain_sight_change_most_replies(tmp_path):
    shown = [line.replace("--hidden", "") for line in HIDDEN]
    plain, full = all_replies(tmp_path / "a.db", SEEN), all_replies(tmp_path / "b.db", SEEN + shown)
    answered = [(a, b) for a, b in zip(plain, full, strict=True) if a.status == 200]
    assert sum(a != b for a, b in answered) > len(answered) / 2


def test_a_foes_hit_points_and_con_change_no_byte(tmp_path):
    def replies(con, hp):
        play = [f"set Shark --con {con} --hp {hp} --speed {5 * con}", "hit Shark 3", "up Shark 5"]
        return all_replies(tmp_path / f"{con}.db", [*SEEN, "init Ila 20 Shark 15", *play])

    assert replies(con=2, hp=9) == replies(con=30, hp=777)


# Each step is a line for both fights, or one for each. The hidden act first, last and in between,
# and cast what the GM could place by its point.
WHOLE_FIGHT = [
    ("init Ila 20 Shark 15 Bram 10", "init Shade 25 Ila 20 Imp 18 Rogue 17 Shark 15 Bram 10 Spy 2"),
    ("blast cone 15 --at B4-3/C4-3 --toward Ila", "blast cone 15 --at Shade --toward Ila"),
    ("blast line 30 --at B4-3/C4-3 --toward Ila", "blast line 30 --at Shade --toward Ila"),
    ("blast emanation 10 --at B4-3", "blast emanation 10 --at Shade"),
    ("blast sphere 10 --at B4-3", "blast sphere 10 --at Shade"),
    ("blast --clear", "next"),
    "up Ila 2",
    "next",
    ("", "move Imp C6"),
    ("", "next"),
    "move Shark E5",
    ("", "next"),
    "up Eel 2",
    "next",
    "next",
    ("", "next"),
    ("", "hit Shade 3"),
    "END TURN",
    ("", "remove Imp"),
    ("", "next"),
    "add Shaman --team cult --at J2 --count 2",
    "next --round",
]


def told_to_the_die(gm):
    """Without the numbers that only tell one turn or pairing from another."""
    with Fight(gm.path) as fight:
        encounter = fight.store.read()
    ila, scene = encounter.named("Ila"), SceneLines("abc123")
    pairing = ila.dice[0]._replace(token="t")
    scene.update(encounter, ila, pairing)
    state = state_fields(encounter, ila, pairing)
    return (
        state | {"rev": 0, "ticket": bool(state["ticket"])},
        scene.lines,
        b"blast=" in scene.closing,
    )


def test_nor_do_their_turns_and_blasts_in_a_whole_fight(tmp_path):
    plain, among = Gm(tmp_path / "a.db"), Gm(tmp_path / "b.db")
    for line in (*HIDDEN, "set Shade --hp 9", "add Shaman --team cult --count 2 --hidden"):
        among(line)
    for line in (*SEEN, "pair Ila --device abc123"):
        plain(line), among(line)
    with served(plain) as first, served(among) as second:
        for step in WHOLE_FIGHT:
            seen, lines = [], (step, step) if isinstance(step, str) else step
            for gm, site, line in zip((plain, among), (first, second), lines, strict=True):
                if line == "END TURN":
                    assert site.seats["Ila"].post("end-turn").status == 200
                elif line:
                    gm(line)
                pages = (site.screen, site.seats["Ila"], site.seats["Bram"])
                reads = ("state", "view", "view?from=above", "preview?to=C3", "spots")
                seen.append([page.get(read) for page in pages for read in reads])
                gm("show --svg", picture := gm.path.with_suffix(".svg"))
                seen[-1] += [picture.read_bytes(), told_to_the_die(gm)]
            assert seen[0] == seen[1], step
    assert plain.json("show")["round"] == 3


def test_a_player_who_ends_the_turn_that_is_shown_passes_the_hidden_one_too(gm):
    for line in (
        *SEEN,
        HIDDEN[0],
        "init Shade 30 Ila 20 Bram 5",
        "blast cone 15 --at Shade --toward Ila",
    ):
        gm(line)
    with served(gm) as site:
        assert site.screen.read("view")["blast"] == "A 15-ft cone"
        assert site.seats["Bram"].post("end-turn").status == 409
        assert site.seats["Ila"].post("end-turn").status == 200
    assert (gm.json("show")["active"], "Shade has not acted" in gm("show")) == ("Bram", True)
    gm("undo")
    assert (gm.json("show")["active"], "not acted" in gm("show")) == ("Shade", False)


def test_a_waiting_page_hears_nothing_of_what_a_hidden_creature_does(gm, site, ila, monkeypatch):
    monkeypatch.setattr(changes, "HEARTBEAT_SECONDS", 0.05)
    views = {page: page.get("view") for page in (site.screen, ila)}
    for line in (HIDDEN[0], "up Shade 15", "move Shade D4-2", "hit Shark 2", "remove Shade"):
        gm(line)
        assert [page.view_after(view).status for page, view in views.items()] == [204, 204]


def test_a_hidden_player_is_on_its_own_seat_alone(gm, site, ila):
    gm("set Ila --hidden")
    assert ila.post("step", cubes=1).json["depth"] == 0
    pages = (ila, site.seats["Bram"], site.screen)
    assert [b"Ila" in page.get("view").body for page in pages] == [True, False, False]


def test_an_unusable_file_is_not_named_and_the_pages_go_on_when_it_is_back(gm, ila):
    away = gm.path.rename(gm.path.with_name("away.db"))
    for reply in (ila.get("state"), ila.post("step", cubes=1)):
        assert (reply.status, gm.path.name.encode() in reply.body) == (503, False)
    away.rename(gm.path)
    assert ila.depth_of("Ila") == -1


@pytest.mark.parametrize(
    "secrets",
    [
        "set Shark --ac 17 --notes Wereshark; set Ila --ac 12 --notes Cursed",
        "mark Ila Shark stunned --secret --rounds 1; mark Ila cursed --secret",
        "blast sphere 10 --at C3 --name Trap --secret",
        "blast emanation 5 --at Ila --name Geas --secret",
        "fights --rename Spoiler; open Lair --new; add Lich --at C4; "
        "blast cube 5 --at C4 --name Pit; open Spoiler",
        "add Stalker --hidden --size huge --at G7-3; carry Stalker Eel",
    ],
)
def test_no_other_secret_of_the_gm_changes_a_byte(tmp_path, secrets):
    shown = [*SEEN, "init Ila 20 Shark 15", "blast sphere 5 --at C3-3 --name Ink --rounds 2"]
    with_secrets = all_replies(tmp_path / "b.db", shown + secrets.split("; "))
    assert with_secrets == all_replies(tmp_path / "a.db", shown)


def test_a_hidden_creatures_emanation_shows_without_its_source(gm):
    for line in [*SEEN, "add Shade --at C6-3 --hidden", "init Shade 9 Ila 5"]:
        gm(line)
    gm("blast emanation 5 --at Shade --name Gloom --rounds 3")
    gm("move Shade C5")
    with served(gm) as site:
        replies = [
            page.get(read) for page in (site.screen, site.seats["Ila"]) for read in READS[:3]
        ]
    assert not any(b"Shade" in reply.body for reply in replies)
    assert replies[1].json["areas"][0]["caught"] == ["Ila", "Shark"]
