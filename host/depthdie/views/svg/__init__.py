"""The players' picture, for the screen, for a seat's map and for `show --svg`.

It draws all that it is given, so give it what `seen_by_players` leaves.
"""
