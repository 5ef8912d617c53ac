"""The main screen's words."""

from die.views import LINK_STALE, DepthView
from shared_rules.depth import DEPTH_LIMIT
from shared_rules.wire.messages import (
    BATTERY_FLAT,
    CRASHED,
    FLASH_FULL,
    NO_RADIO,
    STATE_DAMAGED,
    STATE_NEWER,
    STUCK,
    UP_NEXT,
)

_FOOT_COLUMNS = 18
# An alarm is never cut, so each fits the narrowest panel's 10 columns.
_FAULT_WORDS = {
    FLASH_FULL: "FLASH FULL",
    NO_RADIO: "NO RADIO",
    STATE_DAMAGED: "BAD SAVE",
    STATE_NEWER: "NEWER SAVE",
    BATTERY_FLAT: "CHARGE ME",
}


def alarm_words(view: DepthView, has_foot: bool) -> str:
    """The warning that replaces the name; empty if there is none."""
    limit = "LIMIT" if abs(view.depth) == DEPTH_LIMIT else ""
    alarm = _fault_words(view.fault) or limit or view.bound.upper()
    if alarm or has_foot:
        return alarm
    # The turn and the climb need the room more: a low battery has its icon as well.
    low = view.battery_low and view.order < UP_NEXT and not view.climb
    return "PULL" if view.pull else "LOW BATT" if low else ""


def turn_words(view: DepthView, has_foot: bool) -> str:
    words = ("", "", "NEXT", "YOUR TURN" if has_foot else "TURN", "DYING")[view.order]
    return words and words + _stale_mark(view)


def foot_words(view: DepthView) -> str:
    """The marks in words, as many as fit. The pull comes last, since it has a tile too."""
    stale, words = _stale_mark(view), ""
    for shown, word in (
        (view.flanked, "FLANKED" + stale),
        (view.flanking, "flanking" + stale),
        (view.blast, "BLAST" + ("?" if view.blast_uncertain else stale)),
        (view.area, view.area),
        (view.past_limit, "OFF TABLE" if view.off_table else "PAST %s" % view.past_limit),
    ):
        if shown and len(words) + len(word) <= _FOOT_COLUMNS:
            words += word + " "
    if words or view.pull:
        return words or "PULL CHECK"
    return "LOW BATTERY" if view.battery_low else "Hold OK: set Con" if view.new else ""


def _stale_mark(view: DepthView) -> str:
    return "?" if view.link == LINK_STALE else ""


def _fault_words(fault: str) -> str:
    if fault.startswith(STUCK):
        return "STUCK " + fault[len(STUCK) :].upper()
    return "RESTARTED" if fault.startswith(CRASHED) else _FAULT_WORDS.get(fault, "")
