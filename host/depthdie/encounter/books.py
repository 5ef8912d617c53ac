"""Where the games' books differ on what no die works out. `RuleSet` has the rest."""

from typing import NamedTuple


class Book(NamedTuple):
    title: str
    dying_roll: str  # What one who is dying rolls in its turn.
    conditions: str  # The usual ones, which are offered as the GM types.
    stops_at_zero: bool = False  # Else hit points go below 0, and at 0 it is only disabled.
    foes_win_ties: bool = False
    steps_only_on_land: bool = False
    falls_hurt_by_half: bool = False  # Of the feet. Else it is 1d6 for each 10 ft.
    has_concentration_dc: bool = False
    at_turn_end: tuple[str, ...] = ()  # Conditions that need the GM as their creature's turn ends.

    def is_down_at(self, hp: int | None) -> bool:
        return hp is not None and (hp <= 0 if self.stops_at_zero else hp < 0)

    def at_least_lowest(self, hp: int) -> int:
        return max(hp, 0) if self.stops_at_zero else hp


_IN_ALL = (
    "blinded concentrating deafened frightened invisible paralyzed petrified prone stunned "
    "unconscious"
)
_D20 = (
    f"{_IN_ALL} confused cowering dazed dazzled entangled exhausted fascinated "
    "fatigued flat-footed grappled helpless nauseated panicked pinned shaken sickened staggered"
)
BOOKS = {  # By the name of the rule set.
    "endless-blue": Book("Endless Blue", "a roll to stabilise", _D20),
    "d20": Book("D20", "a roll to stabilise", _D20),
    "pf2e": Book(
        "Pathfinder 2e",
        "a recovery check",
        f"{_IN_ALL} clumsy concealed confused controlled dazzled doomed drained "
        "enfeebled fascinated fatigued fleeing grabbed immobilized off-guard persistent quickened "
        "restrained sickened slowed stupefied wounded",
        stops_at_zero=True,
        foes_win_ties=True,
        steps_only_on_land=True,
        falls_hurt_by_half=True,
        at_turn_end=("frightened", "persistent"),
    ),
    "5e": Book(
        "5e",
        "a death save",
        f"{_IN_ALL} charmed exhaustion grappled incapacitated poisoned restrained",
        stops_at_zero=True,
        has_concentration_dc=True,
    ),
}
