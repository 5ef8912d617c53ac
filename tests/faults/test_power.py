"""Power cuts at each flash program and erase, on the simulator's real littlefs.

A half-done operation changes the first half of its bytes.
"""

import itertools
from collections import Counter

import pytest

from die.unpack import read_save
from tests.faults.images import reflash, saves
from tests.faults.soak import BOTH_CHIPS, CHIPS, SOAK, short_or_long
from tests.faults.terminal import TOKEN

SETTLED_MS = 1400


def every_cut(die, action):
    """Does the action again and again from the same flash, with the cut one step later each time.

    It yields after each cut and reboot, and leaves the action done.
    """
    image = die.flash_path.read_bytes()
    for operation, halfway in ((n, half) for n in itertools.count(1) for half in (False, True)):
        reflash(die, image)
        cuts = die.power_cuts
        die.cut_at(operation, halfway=halfway)
        action()
        die.cut_at(None)
        if die.power_cuts == cuts:
            assert operation > 1, "the action wrote nothing"
            return
        yield


def state_of(terminal):
    hello = terminal.hello()
    assert not hello["faults"]
    return hello.die, hello["token"], hello["depth"], hello["unsent"] or 0


def step(die, button):
    die.press(button)
    die.wait(SETTLED_MS)


def cut_through_a_save(terminal, button, tally):
    """After each cut the die has the old state or the new, and can save again."""
    die = terminal.die
    before, found = state_of(terminal), set()
    erases = die.flash_erases
    for _ in every_cut(die, lambda: step(die, button)):
        tally["cuts"] += 1
        found.add(state := state_of(terminal))
        step(die, "down")
        assert state[2] - 1 in [read_save(save[9:])["depth"] for save in saves(die) if save]
    die.cut()
    after = state_of(terminal)
    assert after[:3] == (*before[:2], before[2] + (1 if button == "up" else -1))
    assert found <= {before, after}
    tally["saves"] += 1
    return die.flash_erases - erases


def play_until(die, happened):
    """Leaves the die just short of the save in which something happens to its flash."""
    die.press("down", 3)  # Away from 0, where a blank die would pass for the right one.
    die.wait(SETTLED_MS)
    for count in range(20_000):
        image, wear, button = die.flash_path.read_bytes(), die.flash_wear, ("down", "up")[count % 2]
        step(die, button)
        if happened(Counter(die.flash_wear) - Counter(wear), wear):
            reflash(die, image)
            return button
    raise AssertionError("it never happened")


@pytest.mark.parametrize("board", CHIPS)
def test_a_cut_in_the_first_boot_leaves_a_die_that_works_and_keeps_its_id(boot, board, figures):
    for count in itertools.count():
        terminal = boot(board, cut_at=count // 2 + 1, cut_halfway=bool(count % 2))
        die = terminal.die
        if not die.power_cuts:
            break
        first = state_of(terminal)
        die.cut()
        assert state_of(terminal) == first == (die.id, None, 0, 0)
    assert count >= 4
    figures(cuts=count)


@pytest.mark.parametrize("board", CHIPS)
def test_a_cut_while_older_saves_move_into_their_folder_loses_neither(boot, board, figures):
    """Firmware 0.1.0 kept them in the root."""
    played = boot(board).die
    for _ in range(3):
        step(played, "down")
    files = dict(zip(("state-a", "state-b"), saves(played), strict=True))
    for count in itertools.count():
        cut = {"cut_at": count // 2 + 1, "cut_halfway": bool(count % 2)}
        terminal = boot(board, files={**files, "die-id": played.id}, **cut)
        assert state_of(terminal) == (played.id, None, -3, 0)
        assert saves(terminal.die) == list(files.values())
        if not terminal.die.power_cuts:
            break
    assert count >= 4
    figures(cuts=count)


@pytest.mark.parametrize("board", BOTH_CHIPS)
def test_a_cut_in_any_save_from_the_first_leaves_the_last_state_or_the_one_before(
    boot, board, figures
):
    terminal, tally = boot(board), Counter()
    for count in range(short_or_long(1, 40)):
        cut_through_a_save(terminal, "up" if count % 3 == 2 else "down", tally)
    figures(**tally)


@pytest.mark.parametrize("board", CHIPS)
def test_so_does_one_in_a_compaction(boot, board, figures):
    terminal, tally = boot(board), Counter()
    for _ in range(short_or_long(1, 2)):  # A folder has two blocks.
        button = play_until(terminal.die, lambda erased, _: erased)
        assert cut_through_a_save(terminal, button, tally)
    figures(**tally)


@pytest.mark.parametrize("board", CHIPS)
def test_so_does_one_while_pairing(boot, board, figures):
    terminal = boot(board)
    step(terminal.die, "down")
    die_id, cuts = terminal.die.id, 0

    def pair():
        terminal.offer_pairing(depth=5)
        terminal.die.wait(200)

    for _ in every_cut(terminal.die, pair):
        cuts += 1
        assert state_of(terminal) in ((die_id, None, -1, 0), (die_id, TOKEN, 5, 0))
    figures(cuts=cuts)


@pytest.mark.parametrize("board", CHIPS)
def test_so_does_one_with_moves_waiting_for_the_host(boot, board, figures):
    """A long outbox outgrows the directory's block, so each save takes a block of its own."""
    terminal, tally = boot(board), Counter()
    terminal.pair()
    for count in range(36):
        button = "up" if count % 3 == 2 else "down"
        if count == 30 or (SOAK and (board == "pico" or count % 6 == 0)):
            cut_through_a_save(terminal, button, tally)
        else:
            step(terminal.die, button)
    assert state_of(terminal)[1:] == (TOKEN, -12, 32)
    figures(**tally)


@pytest.mark.skipif(not SOAK, reason="it takes thousands of saves to get there")
def test_so_does_one_as_littlefs_moves_the_worn_folder_of_the_saves(boot, figures):
    terminal, tally = boot(), Counter()
    for _ in range(2):  # Each of the folder's two blocks.
        button = play_until(terminal.die, worn_block_replaced)
        cut_through_a_save(terminal, button, tally)
        for _ in range(40):
            step(terminal.die, "down")
            step(terminal.die, "up")
    figures(**tally)


def worn_block_replaced(erased, wear):
    """A new folder also erases a block for the first time, so some wear must come first."""
    return sum(wear.values()) > 50 and erased.keys() - wear.keys()
