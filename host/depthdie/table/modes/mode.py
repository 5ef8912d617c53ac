"""What every mode has: a table of keys, from which the hints and the help are made too."""

from typing import NamedTuple

from rich.text import Text

from depthdie.table.jobs import Action
from depthdie.table.state import ViewState
from depthdie.views import Hit, Overlay

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_SAME_AS = {"=": "+", "pageup": "+", "_": "-", "pagedown": "-", "ctrl+c": "escape", "f1": "?"}
_LABELS = {"left": "←", "right": "→", "up": "↑", "down": "↓", "escape": "Esc", "delete": "Del"}


class Key(NamedTuple):
    actions: dict[str, Action]  # By Textual's name for the key, or by its character.
    words: str
    hint: str = ""  # Its word in the bottom line, if it has a place there.
    label: str = ""  # Shown in place of the keys' names.
    of_selected: bool = False  # It acts on the selected creature.

    @property
    def name(self) -> str:
        return self.label or " ".join(map(key_label, self.actions))


def key_label(key: str) -> str:
    return _LABELS.get(key, key if len(key) == 1 else key.capitalize())


class Mode:
    dragging = False
    keeps_footnote = False  # Whether the footnote is shown under a message too.

    def __init__(self, state: ViewState) -> None:
        self.state = state

    @property
    def is_busy(self) -> bool:
        """Whether the selection is to stay, though the turn passes."""
        return True

    def keymap(self) -> list[Key]:
        return []

    def press(self, key: str) -> None:
        key = _SAME_AS.get(key, key)
        found = next((one for one in self.keymap() if key in one.actions), None)
        if found is None:
            self.other_key(key)
            return
        if found.of_selected:
            self.state.follower.check_key(self.state.fighter().name)
        found.actions[key]()

    def other_key(self, key: str) -> None:
        self.state.say("That key does nothing here. The bottom line has those that do.")

    def enter(self) -> None:
        self.state.settle()
        self.state.say()
        self.state.modes.append(self)

    def leave(self) -> None:
        self.dragging = False
        self.state.modes.remove(self)

    def headline(self) -> Text | None:
        """The top line, if it is not to be about the selected creature."""
        return None

    def cover(self, width: int, height: int) -> list[Text]:
        """Lines to draw in place of the whole view but the key hints. Usually there are none."""
        return []

    def footnote(self) -> Text | None:
        """What the message line shows while there is no message."""
        return None

    def overlay(self) -> Overlay:
        state = self.state
        return Overlay(state.selected, blast=state.scene.blast, segment=state.segment)

    def point(self, hit: Hit) -> None:
        """The mouse button has gone down on a view."""

    def drag(self, hit: Hit) -> None:
        """Called only while `dragging`."""

    def drop(self) -> None:
        self.dragging = False

    def paste(self, text: str) -> None:
        """Only a prompt takes pasted text. Anywhere else, each letter would be a command."""

    def hear_dice(self) -> None:
        """Called after each report from the link."""
