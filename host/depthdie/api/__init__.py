"""Every verb, as a method that returns an `Answer`. docs/api.md has an example."""

from typing import TYPE_CHECKING

from depthdie.api.base import Answer, Misuse

if TYPE_CHECKING:
    from depthdie.api.fight import Fight

__all__ = ["Answer", "Fight", "Misuse"]


def __getattr__(name: str) -> object:
    """Imports `Fight` on first use. It loads every verb, and a command needs only one."""
    if name != "Fight":
        raise AttributeError(name)
    from depthdie.api.fight import Fight

    return Fight
