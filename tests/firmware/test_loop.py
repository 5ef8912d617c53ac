"""The order in which a die does things. How long they take is for the emulated Pico to say."""

from depthdie.bundle import die_files
from depthdie.sim import Edge, Setup
from shared_rules.wire.line import decode, encode
from tests.support.reading import depth_shown, says
from tests.support.table import swim

FLANKING = "lib/shared_rules/flanking.py"


def rules_ending_in(code):
    """Computing takes a simulated die no time, so slow work is spelt out as a wait."""
    return Setup(files={FLANKING: die_files({})[FLANKING] + code.encode()})


def test_the_depth_shows_before_the_rules_load_and_a_press_meanwhile_counts_once(lay_table):
    [die] = lay_table(setup=rules_ending_in("import time; time.sleep(3)")).dice
    die.wait(4000)
    swim(die, -4)

    die.cut()
    assert depth_shown(die) == -4
    assert not says(die, "Con 10")
    die.press("down", bounce=True)
    die.wait(4000)

    assert says(die, "Con 10")
    assert depth_shown(die) == -5


SLOW_STEPS = """
import time
def flanks_upon(me, others):
    for ms in %r:
        time.sleep_us(1000 * ms)
        yield None
"""


def test_a_press_that_begins_and_ends_inside_one_long_job_counts_once(lay_table):
    table = lay_table(setup=rules_ending_in(SLOW_STEPS % ([3] * 30 + [200])))
    die = table.add("Ila", "--at C3-1")
    die.wait(500)

    die.play([Edge(at, "down", at in (0, 170)) for at in (0, 50, 170, 210)])
    die.wait(1000)

    assert depth_shown(die) == -3


def test_no_job_starts_between_the_bounces_of_a_press(lay_table):
    table = lay_table(setup=rules_ending_in(SLOW_STEPS % ([9] * 20)))
    die = table.add("Ila", "--at C3-1")
    die.wait(500)
    first = [(0, True), (50, False)]  # Its work is still going on at the second press.
    second = [(0, True), (0.2, False), (4.9, True), (50, False)]
    for delay in range(120, 130):
        began = die.now_ms + delay
        edges = first + [(delay + at, down) for at, down in second]
        die.play([Edge(at, "down", down) for at, down in edges])
        drawn = next(e.at_ms for e in die.events if e.kind == "bus" and e.at_ms > began)
        assert drawn - began < 9 + 4  # One job and the debounce, but never two jobs.
        die.wait(500)


def test_a_noisy_wire_does_not_stop_the_work(lay_table):
    [die] = lay_table().dice
    die.press("down")
    began = die.now_ms

    die.play([Edge(ms + end, "up", not end) for ms in range(0, 2000, 3) for end in (0, 0.001)])

    assert any(e.kind == "program" and began < e.at_ms < began + 1500 for e in die.events)
    assert depth_shown(die) == -1


def test_pings_that_have_piled_up_get_one_answer_to_the_last(lay_table):
    [die] = lay_table().dice
    with open(die.port, "wb", buffering=0) as port:
        port.write(b"".join(encode("all", "ping", {"n": number}) for number in range(1, 9)))
        die.wait(100)
    said = b"".join(event.data for event in die.events if event.kind == "output")
    assert [decode(line)["n"] for line in said.splitlines()] == [8]
