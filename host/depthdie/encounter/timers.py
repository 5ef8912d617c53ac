"""How long a condition or an area lasts."""

from typing import NamedTuple

from depthdie.encounter.effects import Rank, Timer
from depthdie.encounter.model import Encounter, Fighter
from depthdie.errors import Refusal
from depthdie.notation import counted

MAX_ROUNDS = 99_999


class Passing(NamedTuple):
    """The turn passing on. With no turn order, it has no ranks."""

    start: Rank | None
    end: Rank | None
    new_round: bool

    def reaches(self, rank: Rank | None) -> bool:
        """Whether a turn at that rank starts, or is passed over."""
        if not (rank and self.start and self.end):
            return self.new_round
        is_later, is_reached = rank > self.start, rank <= self.end
        return (is_later or is_reached) if self.new_round else (is_later and is_reached)


def started(
    encounter: Encounter, rounds: int | None, of: Fighter | None, at_end: bool
) -> Timer | None:
    """It goes by the running turn, unless it is `of` another's. Either choice implies one round."""
    if rounds is None and not (of or at_end):
        return None
    rounds = 1 if rounds is None else rounds
    if not 1 <= rounds <= MAX_ROUNDS:
        raise Refusal(f"It can't last {rounds:,} rounds. Use 1 to {MAX_ROUNDS:,}.")
    if of:
        return Timer(rounds, of.id, of.rank if of.in_order else None, at_end)
    return Timer(rounds, encounter.table.active, encounter.rank, at_end)


def counted_down(timer: Timer, encounter: Encounter, passing: Passing) -> Timer | None:
    """None if it has run out."""
    if not timer.rounds:
        return None
    owner = encounter.by_id.get(timer.of or 0)
    rank = owner.rank if owner and owner.in_order else timer.rank
    if not passing.reaches(rank):
        return timer
    has_a_last_turn = timer.at_end and rank is not None and rank == passing.end
    is_over = timer.rounds == 1 and not has_a_last_turn
    return None if is_over else timer._replace(rounds=timer.rounds - 1, rank=rank)


def rounds_left(timer: Timer | None) -> int | None:
    return max(1, timer.rounds) if timer else None


def with_rounds(name: str, timer: Timer | None) -> str:
    """Such as `stunned (2 rd)`."""
    return f"{name} ({rounds_left(timer)} rd)" if timer else name


def timer_words(encounter: Encounter, timer: Timer | None) -> str:
    """Such as `, for 2 rounds, until Ila's turn starts`."""
    if not timer:
        return ""
    words = f", for {counted(max(1, timer.rounds), 'round')}"
    if owner := encounter.by_id.get(timer.of or 0):
        words += f", until {owner.name}'s turn {'ends' if timer.at_end else 'starts'}"
    return words
