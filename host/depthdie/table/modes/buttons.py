"""The keys that work the simulated dice."""

from functools import partial

from depthdie.table.modes.mode import Key
from depthdie.table.state import ViewState

_MOST_NUMBERED = 9
# By whether the die is wireless, and whether it is connected: the key's words, and the message.
_CONNECTION = {
    (False, True): ("unplug", "The cable is back in."),
    (False, False): ("plug in", "The cable is out. The die still works."),
    (True, True): ("go away", "The die is back in range."),
    (True, False): ("return", "The die is out of range. It still works."),
}


def die_keys(state: ViewState, selects: bool = False) -> list[Key]:
    """With `selects`, choosing a die selects its creature too."""
    sim = state.sim
    if not sim.dice:
        return []
    count = min(len(sim.dice), _MOST_NUMBERED)
    return [
        Key({"w": partial(_press, state, "up")}, "up"),
        Key({"s": partial(_press, state, "down")}, "down"),
        Key({"e": partial(_press, state, "ok")}, "OK"),
        Key({"E": partial(_press, state, "hold-ok")}, "hold OK"),
        Key(
            {"c": partial(_connect, state)}, _CONNECTION[sim.chosen.wireless, sim.chosen.plugged][0]
        ),
        Key({"z": partial(_zoom, state)}, "shrink" if sim.enlarged else "enlarge"),
        Key(
            {str(index + 1): partial(choose, state, index, selects) for index in range(count)},
            "which",
            label=f"1-{count}",
        ),
    ]


def choose(state: ViewState, index: int, selects: bool) -> None:
    if selects and (held := state.stored.holder_of(state.sim.ids[index])):
        state.select(held[0].id, held[1].segment)
    state.sim.index = index


def _press(state: ViewState, button: str) -> None:
    state.settle()
    if button == "hold-ok" and state.sim.shrunk:
        state.sim.enlarged = True  # The menu is all small print.
    state.buttons.run(partial(state.sim.chosen.press, button), lambda _: None)


def _connect(state: ViewState) -> None:
    die = state.sim.chosen
    state.buttons.run(
        lambda: die.unplug() if die.plugged else die.plug(),
        lambda _: state.say(_CONNECTION[die.wireless, die.plugged][1]),
    )


def _zoom(state: ViewState) -> None:
    state.sim.enlarged = not state.sim.enlarged
