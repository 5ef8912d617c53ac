"""Typing any verb of the shell."""

from collections.abc import Sequence
from functools import partial

from rich.text import Text

from depthdie.encounter.moves import check_segment
from depthdie.encounter.preview import Preview
from depthdie.errors import Refusal
from depthdie.table import verbs
from depthdie.table.modes.pairing import PairingMode, PairingTarget
from depthdie.table.modes.prompts import Prompt
from depthdie.table.modes.reading import Reading
from depthdie.table.modes.turns import check_turn_is_known
from depthdie.table.screen_buffer import plain
from depthdie.table.state import ViewState
from depthdie.table.typed_verb import TypedVerb
from depthdie.views import theme

# These only ask, and can take seconds. Keys wait for every other verb.
_QUESTIONS = ("aim", "flanks", "show", "devices", "doctor")
_MOST_LINES = 5000
_MOST_CHOICES = 12
_SHORT_ANSWER = 2  # Lines. A longer one gets a page.


class CommandLine(Prompt):
    sign = ":"

    def __init__(self, state: ViewState) -> None:
        super().__init__(state)
        self._history: list[str] = []
        self._back = 0  # How far back in the history the line is from.
        self._choices: list[str] = []  # The completions that further Tabs will give.

    def enter(self, start: str = "") -> None:
        super().enter(start)
        self._back, self._choices = 0, []

    def footnote(self) -> Text:
        return Text(plain(verbs.hint(self.text, self.state.store.path)), theme.FAINT)

    def press(self, key: str) -> None:
        if key == "tab":
            self._complete()
            return
        self._choices = []
        if key in ("up", "down"):
            self._back = max(0, min(len(self._history), self._back + (1 if key == "up" else -1)))
            self.state.loop.editor.put(self._history[-self._back] if self._back else "")
        else:
            super().press(key)

    def submit(self) -> None:
        state, line = self.state, self.text.strip()
        self.leave()
        if line and self._history[-1:] != [line]:
            self._history.append(line)
        words = verbs.read_line(line)
        if not words:
            return
        if words[0] in ("q", "quit", "exit"):
            state.loop.leave()
            return
        state.reread()
        if words[0] == "next":
            check_turn_is_known(state)
        asks, path = words[0] in _QUESTIONS, state.store.path
        preview = Preview(path, state.stored, state.snapshot.alerts) if asks else None
        verb = TypedVerb(words, path, state.loop.size.width - 1, preview)
        answered = partial(self._answered, line, set(state.stored.by_id))
        state.start_work(verb.run, answered, words[0], hold=not asks)

    def _answered(self, line: str, known: set[int], verb: TypedVerb) -> None:
        state, lines = self.state, verb.lines
        state.reread(wake=True)
        if verb.refusal:
            state.refused_change = "" if verb.words[0] in _QUESTIONS else verb.refusal
            raise Refusal(verb.refusal)
        if verb.pairing:
            self._pair(*verb.pairing)
            return
        for notice in reversed(verb.notices):
            state.alerts.remind(notice)
        added = state.stored.by_id.keys() - known
        if verb.words[0] == "add" and added and len(state.modes) == 1:
            state.select(min(added))
        if len(lines) <= _SHORT_ANSWER:
            state.say(*(text.plain for text in lines))
            return
        if len(lines) > _MOST_LINES:
            lines[_MOST_LINES:] = [Text("There is more. A shell shows all of it.")]
        state.say()
        if isinstance(state.mode, Reading):
            state.mode.leave()
        # If the GM has gone on to something else, the page waits under it.
        state.modes.insert(1, Reading(state, line, lines))

    def _pair(self, names: Sequence[str], segment: int, keep_depth: bool) -> None:
        fighters = [self.state.stored.named(name) for name in names]
        for fighter in fighters:
            check_segment(fighter, segment)
        PairingMode(
            self.state, [PairingTarget(one.id, segment) for one in fighters], keep_depth
        ).enter()

    def _complete(self) -> None:
        editor = self.state.loop.editor
        before, after = self.text[: editor.cursor_position], self.text[editor.cursor_position :]
        if not self._choices:
            head, words = verbs.completions(self.state.store.path, before)
            self._choices = [head + verbs.quoted_word(w) + " " * (w[-1] != "/") for w in words]
            if len(words) > 1:
                self.state.say("Tab again for:", "  ".join(words[1:_MOST_CHOICES]))
        if self._choices:
            editor.put(choice := self._choices.pop(0), after)
            self._choices += [choice] * bool(self._choices)
