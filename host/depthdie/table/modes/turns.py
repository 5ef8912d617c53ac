"""The GM's end of a turn, which must not end a second one after a player's OK."""

from depthdie.errors import Refusal
from depthdie.table.desk import Desk


def end_turn(desk: Desk, new_round: bool = False) -> None:
    check_turn_is_known(desk)
    ending, turn = desk.stored.active, desk.stored.table.turn
    try:
        desk.do(lambda fight: fight.next(round=new_round, turn=turn))
    except Refusal:
        check_turn_is_known(desk)  # An OK may have been stored in that very moment.
        raise
    *move, passed = desk.feed.latest_words()
    if ending and not move:
        move = [f"{ending.name}'s turn ended."]
    desk.say(*move, passed)


def check_turn_is_known(desk: Desk) -> None:
    desk.settle()
    desk.reread()
    if desk.following.crosses_next() and (active := desk.stored.active):
        desk.following.turn_passed()
        idle = "" if active.travel else " It has not moved."
        raise Refusal(f"It had just become {active.name}'s turn.{idle} Repeat to end it.")
