"""Typing in the bottom line."""

from rich.text import Text

from depthdie.errors import Refusal
from depthdie.notation import name_key
from depthdie.table.modes.mode import Mode
from depthdie.table.screen_buffer import plain
from depthdie.views import Overlay, theme


class Prompt(Mode):
    sign = ""

    @property
    def text(self) -> str:
        return self.state.loop.editor.value

    def enter(self, start: str = "") -> None:
        super().enter()
        self.state.loop.editor.put(start)

    def submit(self) -> None:
        self.leave()

    def press(self, key: str) -> None:
        if key == "enter":
            self.submit()
        elif key in ("escape", "ctrl+c") or (key == "backspace" and not self.text):
            self.leave()
        elif len(key) == 1:
            self.paste(key)
        else:
            self.state.loop.editor.edit(key)

    def paste(self, text: str) -> None:
        self.state.loop.editor.write(plain(text))

    def overlay(self) -> Overlay:
        return self.state.modes[0].overlay()


class SelectByName(Prompt):
    """Selects as the GM types. It ends by itself only on Enter, so no letter becomes a command."""

    sign = "Select: "

    def footnote(self) -> Text:
        return Text("Type the start of a name, or a tag, then Enter.", theme.FAINT)

    def press(self, key: str) -> None:
        super().press(key)
        typed = name_key(self.text)
        if not typed or self not in self.state.modes:
            return
        stored = self.state.stored
        found = [stored.find(typed), stored.tagged(typed), *stored.starting(typed)]
        found += [one for one in stored.fighters if typed in name_key(one.name)]
        if not (fighter := next(filter(None, found), None)):
            raise Refusal(f"Nobody's name has {self.text!r} in it.")
        self.state.select(fighter.id)


class PreviewPrompt(Prompt):
    """It shows what the line would do as it is typed, and stays open if that is refused."""

    keeps_footnote = True

    def preview(self) -> Text:
        raise NotImplementedError

    def apply(self) -> None:
        raise NotImplementedError

    def footnote(self) -> Text | None:
        try:
            return self.preview()
        except Refusal as refusal:
            is_said = self.state.message.text == str(refusal)
            return None if is_said else Text(plain(str(refusal)), theme.FAINT)

    def submit(self) -> None:
        self.apply()
        self.leave()
