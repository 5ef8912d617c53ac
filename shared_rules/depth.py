"""Depth, overflow, the floor and the surface, and the pull."""

TABLE_LIMIT = 9
DEPTH_LIMIT = 99
CON_LIMIT = 99
DEFAULT_CON = 10
IDLE_SECONDS = 180  # With no turn order, a creature's turn ends after this long without a move.

FLOOR = "floor"
SURFACE = "surface"


def overflowed(depth: int, limit: int | None) -> bool:
    return limit is not None and abs(depth) > limit


def clamp(depth: int) -> int:
    return max(-DEPTH_LIMIT, min(DEPTH_LIMIT, depth))


def bound_passed(low: int, high: int, floor: int | None, surface: int | None) -> str:
    """FLOOR or SURFACE, if a creature on the layers `low` to `high` is past one; else empty."""
    if floor is not None and low < floor:
        return FLOOR
    return SURFACE if surface is not None and high > surface else ""


def climb_after(climb: int, rise: int) -> int:
    """The height above this turn's lowest rest, after a move of `rise` cubes (down if negative)."""
    return max(0, climb + rise)


def pull_due(climb: int, con: int | None) -> bool:
    """Whether a climb calls for a check. A creature with no Con score is exempt."""
    return con is not None and climb > con
