"""Slow work runs on other threads, and its results are handled on the view's thread."""

import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import TYPE_CHECKING, Protocol, TypeVar

if TYPE_CHECKING:
    from textual.geometry import Size

    from depthdie.table.widgets import LineEditor, Pager

_Answer = TypeVar("_Answer")
Action = Callable[[], object]


class ViewLoop(Protocol):
    """The view's thread. It redraws after each action, and shows a refusal as a message."""

    editor: "LineEditor"
    pager: "Pager"

    @property
    def size(self) -> "Size": ...

    def soon(self, action: Action) -> None:
        """Runs it on the view's thread. Any thread may call this."""

    def after(self, seconds: float, action: Action) -> None: ...

    def after_drawing(self, action: Action) -> None:
        """Runs it once the screen is up to date. No redraw follows."""

    def leave(self) -> None: ...


def on_a_thread(work: Callable[[], _Answer]) -> "Future[_Answer]":
    """Unlike an executor's, this thread does not hold up quitting."""
    future: Future[_Answer] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future


class Worker:
    """Jobs that run one after another. Quitting does not wait for them."""

    def __init__(self, loop: ViewLoop, only_newest: bool = False) -> None:
        self._loop = loop
        self._only_newest = only_newest
        self._jobs: queue.SimpleQueue[Callable[[], Action] | None] = queue.SimpleQueue()
        self._closed = False
        threading.Thread(target=self._work, daemon=True).start()

    def run(self, work: Callable[[], _Answer], done: Callable[[_Answer], object]) -> None:
        self._jobs.put(lambda: partial(done, work()))

    def close(self) -> None:
        self._closed = True
        self._jobs.put(None)

    def _work(self) -> None:
        while (job := self._jobs.get()) and not self._closed:
            if self._only_newest and not self._jobs.empty():
                continue
            try:
                answer = job()
            except Exception as error:
                answer = partial(_raise, error)
            if not self._closed:
                self._loop.soon(answer)


def _raise(error: Exception) -> None:
    raise error
