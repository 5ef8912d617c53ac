"""Restarting a die of ours that has been left at MicroPython's prompt, and nothing else."""

# This only reads. The answer is spelt in two halves, so that its echo is not taken for it.
_QUESTION = b"'depthdie' in open('/main.py').read(40) and 'depth'+'die-stopped'\r\n"
_ANSWER = b"'depthdie-stopped'"
_PROMPT = b">>> "
_UNFINISHED_PROMPTS = (b"... ", b"=== ")
_CTRL_B, _CTRL_C, _CTRL_D = b"\x02", b"\x03", b"\x04"
_ASK_EVERY_SECONDS = 2.0
_RAW_REPL_TRIES = 3


class PromptWatcher:
    """One for each port. It is fed what the port says, and gives back what to type."""

    def __init__(self) -> None:
        self.had_die = False
        self.spoke = False
        self.restarts = 0
        self._tail = b""
        self._asked_at: float | None = None
        self._raw_tries = 0

    def heard_die(self) -> None:
        self.had_die = True
        self._raw_tries = 0

    def feed(self, data: bytes, now: float) -> bytes:
        self.spoke = True
        seen = self._tail + data
        self._tail = seen[-len(_ANSWER) + 1 :]
        if self._asked_at is not None and _ANSWER in seen:
            self.had_die = True
            self.restarts += 1
            self._tail = b""
            return _CTRL_D
        may_ask = self._asked_at is None or (
            self.had_die and now - self._asked_at >= _ASK_EVERY_SECONDS
        )
        if may_ask and seen.endswith(_PROMPT):
            self._asked_at = now
            return _QUESTION
        return _CTRL_C if self.had_die and seen.endswith(_UNFINISHED_PROMPTS) else b""

    def while_silent(self) -> bytes:
        """The raw prompt echoes nothing. Ctrl-B leaves it, and a running die ignores that."""
        if not self.had_die or self._raw_tries >= _RAW_REPL_TRIES:
            return b""
        self._raw_tries += 1
        return _CTRL_B
