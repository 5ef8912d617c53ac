"""Typing any verb of the shell."""

from collections.abc import Sequence
from functools import partial

from rich.text import Text

from depthdie.encounter.moves import check_segment
from depthdie.encounter.preview import Preview
from depthdie.errors import Refusal
from depthdie.table import verbs
from depthdie.table.desk import Desk
from depthdie.table.modes.pairing import Pairing, Place
from depthdie.table.modes.prompts import Prompt
from depthdie.table.modes.reading import Reading
from depthdie.table.modes.turns import check_turn_is_known
from depthdie.table.typed_verb import TypedVerb
from depthdie.views import look

# These only ask, and can take seconds. Keys wait for every other verb.
_QUESTIONS = ("aim", "flanks", "show", "devices", "doctor")
_MOST_LINES = 5000
_MOST_CHOICES = 12
_SHORT_ANSWER = 2  # Lines. A longer one gets a page.


class CommandLine(Prompt):
    sign = ":"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._history: list[str] = []
        self._back = 0  # How far back in the history the line is from.
        self._choices: list[str] = []  # What further Tabs make of the text before the cursor.

    def enter(self, start: str = "") -> None:
        super().enter(start)
        self._back, self._choices = 0, []

    def footnote(self) -> Text:
        return Text(verbs.hint(self.text), look.FAINT)

    def press(self, key: str) -> None:
        if key == "tab":
            self._complete()
            return
        self._choices = []
        if key in ("up", "down"):
            self._back = max(0, min(len(self._history), self._back + (1 if key == "up" else -1)))
            self.desk.loop.editor.put(self._history[-self._back] if self._back else "")
        else:
            super().press(key)

    def submit(self) -> None:
        desk, line = self.desk, self.text.strip()
        self.leave()
        if line and self._history[-1:] != [line]:
            self._history.append(line)
        words = verbs.read_line(line)
        if not words:
            return
        if words[0] in ("q", "quit", "exit"):
            desk.loop.leave()
            return
        desk.reread()
        if words[0] == "next":
            check_turn_is_known(desk)
        asks, path = words[0] in _QUESTIONS, desk.store.path
        state = Preview(path, desk.stored, desk.feed.notices) if asks else None
        verb = TypedVerb(words, path, desk.loop.size.width - 1, state)
        answered = partial(self._answered, line, set(desk.stored.by_id))
        desk.start_work(verb.run, answered, words[0], hold=not asks)

    def _answered(self, line: str, known: set[int], verb: TypedVerb) -> None:
        desk, lines = self.desk, verb.lines
        desk.reread(wake=True)
        if verb.refusal:
            desk.refused_change = "" if verb.words[0] in _QUESTIONS else verb.refusal
            raise Refusal(verb.refusal)
        if verb.pairing:
            self._pair(*verb.pairing)
            return
        for notice in reversed(verb.notices):
            desk.reminders.warn(notice)
        added = desk.stored.by_id.keys() - known
        if verb.words[0] == "add" and added and len(desk.modes) == 1:
            desk.select(min(added))
        if len(lines) <= _SHORT_ANSWER:
            desk.say(*(text.plain for text in lines))
            return
        if len(lines) > _MOST_LINES:
            lines[_MOST_LINES:] = [Text("There is more. A shell shows all of it.")]
        desk.say()
        if isinstance(desk.mode, Reading):
            desk.mode.leave()
        # If the GM has gone on to something else, the page waits under it.
        desk.modes.insert(1, Reading(desk, line, lines))

    def _pair(self, names: Sequence[str], segment: int, keep_depth: bool) -> None:
        fighters = [self.desk.stored.named(name) for name in names]
        for fighter in fighters:
            check_segment(fighter, segment)
        Pairing(self.desk, [Place(one.id, segment) for one in fighters], keep_depth).enter()

    def _complete(self) -> None:
        editor = self.desk.loop.editor
        before, after = self.text[: editor.cursor_position], self.text[editor.cursor_position :]
        if not self._choices:
            head, words = verbs.completions(self.desk.store.path, before)
            self._choices = [head + verbs.quoted_word(w) + " " * (w[-1] != "/") for w in words]
            if len(words) > 1:
                self.desk.say("Tab again for:", "  ".join(words[1:_MOST_CHOICES]))
        if self._choices:
            editor.put(choice := self._choices.pop(0), after)
            self._choices += [choice] * bool(self._choices)
