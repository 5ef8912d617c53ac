"""Every verb, once: typed arguments in, an `Answer` out. docs/api.md has an example."""

from typing import TYPE_CHECKING

from depthdie.api.base import Answer, Misuse

if TYPE_CHECKING:
    from depthdie.api.fight import Fight

__all__ = ["Answer", "Fight", "Misuse"]


def __getattr__(name: str) -> object:
    """`Fight` loads every verb. A shell's one verb starts sooner with its own module alone."""
    if name != "Fight":
        raise AttributeError(name)
    from depthdie.api.fight import Fight

    return Fight
