"""Typing the initiative numbers, one after another. Those who get none are rolled for."""

import re

from rich.text import Text

from depthdie.encounter.fields import read_field
from depthdie.encounter.model import name_key
from depthdie.errors import Refusal
from depthdie.notation import some, tidy
from depthdie.table import verbs
from depthdie.table.modes.prompts import PreviewPrompt
from depthdie.table.screen_buffer import plain
from depthdie.views import theme

_MOST_NAMED = 3


class Initiative(PreviewPrompt):
    sign = "Initiative: "

    def enter(self, start: str = "") -> None:
        super().enter(start)
        fighters = [one for one in self.state.stored.fighters if not one.creature.terrain]
        fighters.sort(key=lambda one: name_key(one.team) != "party")
        # The order is fixed now, so that a verb in another shell can't change it.
        self._asked = [one.name for one in fighters if one.init is None]

    def preview(self) -> Text:
        numbers = self._numbers()
        line = Text(plain("".join(f"{name} {number}, " for name, number in numbers.items())))
        rest = [name for name in self._asked if name not in numbers]
        if rest:
            line.append(plain(f"{rest[0]}?"), theme.POINTED_AT)
            return line.append(plain(f"  Enter rolls for {some(rest, _MOST_NAMED)}."), theme.FAINT)
        return line.append("Enter ends it." if numbers else "All have a number.", theme.FAINT)

    def headline(self) -> Text:
        return Text(
            " Type the numbers with spaces between, or a name and its number ", theme.CAUTION
        )

    def apply(self) -> None:
        words = [word for pair in self._numbers(finished=True).items() for word in pair]
        state, starts = self.state, not self.state.stored.running
        answer = state.do(lambda fight: fight.init(*words, roll=True))
        state.follower.turn_passed()  # Select the active one again, not the one just added.
        if starts and state.stored.active:  # The roster shows the numbers.
            state.say(f"The order has started. It is {state.stored.active.name}'s turn.")
        else:
            state.say(answer.lines[0])

    def _numbers(self, finished: bool = False) -> dict[str, int]:
        numbers: dict[str, int] = {}
        name = ""
        for word in verbs.split(self.text):
            if not re.fullmatch(r"[+-]?[0-9]+", tidy(word)):
                name = self.state.stored.named(word).name
            elif name := name or next((one for one in self._asked if one not in numbers), ""):
                numbers[name], name = read_field("init", word), ""
            else:
                raise Refusal(f"Nobody is left for the {word}. Put a name before it.")
        if name and finished:
            raise Refusal(f"Give {name}'s number after the name.")
        return numbers
