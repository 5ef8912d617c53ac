"""Every message and its fields.

Raise PROTOCOL with any change. Keep what `ping`, `hello` and `bridge` require as it is: by those,
a host can name a die of any version.
"""

from shared_rules.depth import CON_LIMIT, DEPTH_LIMIT

TYPE_CHECKING = False
if TYPE_CHECKING:
    Fields = dict[str, tuple[int, int] | None]
    Kinds = dict[str, tuple[Fields, Fields]]

PROTOCOL = 3
EVERY_DIE = "all"
BRIDGE_DICE = 40  # The most that one bridge serves.
MAX_NEIGHBOURS = 40
MAX_CHAIN_CUBES = 192  # In all the serpents of one neighbourhood: it bounds a die's heap.

# A field is text, or a whole number in a range. All are small enough to take no heap on a board.
TEXT = None
FLAG = (0, 1)
COUNT = (0, (1 << 30) - 1)
SIGNED = (-(1 << 29), 1 << 29)
DEPTH = (-DEPTH_LIMIT, DEPTH_LIMIT)
CLIMB = (0, 9999)
CON = (1, CON_LIMIT)
SLOT = (0, MAX_NEIGHBOURS)
SEGMENT = (0, 64)
PERCENT = (0, 100)
_DBM = (-128, 127)
CHANNEL = (1, 11)  # MicroPython sets no country, and so has only those that all allow.

# What a `move` did.
SWIM = "swim"
FLOAT = "float"
PLACE = "place"  # A reset or a kept depth: no ascent.
MERGED = "merged"  # Several moves, folded into one by a full outbox.
TAKE_BACK = "back"
END_TURN = "ok"
PASS_TURN = "pass"  # OK, pressed while the die showed that it was its creature's turn.
TIME_OUT = "timeout"
SET_CON = "con"
TURN_ENDS = (END_TURN, PASS_TURN, TIME_OUT)
# A save stores the index, so add only at the end.
MOVE_KINDS = (SWIM, FLOAT, PLACE, MERGED, TAKE_BACK, END_TURN, PASS_TURN, TIME_OUT, SET_CON)

# A creature's place in a running turn order. With none running, `order` is left out.
WAITING = 1
UP_NEXT = 2
ACTIVE = 3
DYING = 4  # Active too.

_PLAY = {
    "token": TEXT,
    "rev": COUNT,
    "depth": DEPTH,
    "climb": CLIMB,
    "peak": CLIMB,
    "turn": COUNT,  # Counts this creature's own turns.
    "round": COUNT,
    "shift": SIGNED,  # The table's.
}
_MORE_PLAY = {
    "name": TEXT,
    "con": CON,
    "segment": SEGMENT,
    "legs": COUNT,  # Of its path in this turn.
    "back": (-2 * DEPTH_LIMIT, 2 * DEPTH_LIMIT),  # The rise that its player may take back.
    "order": (WAITING, DYING),
    "ticket": COUNT,  # While it is active: the number of this turn, which a `pass` quotes.
    "floor": SIGNED,  # These two bound the depths at which its creature is in the water.
    "surface": SIGNED,
    "rules": TEXT,  # These three are left out under the default rules.
    "limit": (1, DEPTH_LIMIT),
    "pull": FLAG,
}

# kind: (required fields, optional fields).
HOST_MESSAGES: "Kinds" = {
    "ping": ({}, {"proto": COUNT, "n": COUNT, "settle": FLAG}),
    "pair": (dict(_PLAY), dict(_MORE_PLAY, keep=FLAG)),
    "state": (dict(_PLAY, run=COUNT, seq=COUNT), dict(_MORE_PLAY)),
    "ack": ({"run": COUNT, "seq": COUNT}, {}),
    "free": ({"token": TEXT}, {"away": FLAG}),
    "near": (
        {"slot": SLOT},
        {
            "name": TEXT,
            "team": COUNT,
            "size": TEXT,
            "at": TEXT,
            "span": TEXT,
            "body": TEXT,
            "reach": COUNT,
            "traits": TEXT,
        },
    ),
    "scene": (
        {"token": TEXT, "sum": COUNT},
        {
            "cut": FLAG,
            "first": SEGMENT,  # These two bound the cubes of a serpent that this die moves.
            "last": SEGMENT,
            "blast": TEXT,
            "spared": FLAG,
            "areas": TEXT,  # The depths at which it is in a lasting area: see `layers_text`.
        },
    ),
    "forget": ({}, {}),
    "rename": ({"run": COUNT, "to": TEXT}, {}),
    "picture": ({"on": FLAG}, {}),
}
_BOARD_MESSAGES: "Kinds" = {
    "hello": (
        {"proto": COUNT, "run": COUNT, "seq": COUNT, "depth": DEPTH},
        {
            "n": COUNT,  # Of the ping that it answers. The host drops one that comes out of order.
            "token": TEXT,
            "away": FLAG,
            "rev": COUNT,
            "scene": COUNT,
            "unsent": COUNT,
            "start": DEPTH,  # Of the move in progress, if there is one.
            "oks": COUNT,  # Counts presses of OK.
            "faults": TEXT,
            "firmware": TEXT,
            "board": TEXT,
            "hardware": TEXT,
            "battery": PERCENT,
            "asleep": FLAG,  # In the 4 s before it switches off.
            "signal": _DBM,  # Only by radio.
            "table": TEXT,  # The public name of its key. This and `channel`, only by cable.
            "channel": CHANNEL,
        },
    ),
    "at": ({"seq": COUNT, "depth": DEPTH}, {"start": DEPTH}),
    "move": (
        {
            "proto": (PROTOCOL, PROTOCOL),  # It can come before a `hello` has told the version.
            "token": TEXT,
            "run": COUNT,
            "seq": COUNT,
            "kind": TEXT,
            "start": DEPTH,
            "depth": DEPTH,
            "climb": CLIMB,  # By the die's own count.
            "top": CLIMB,  # The highest climb of this move, or of one merged into it.
            "turn": COUNT,  # The one in which it was made, by the die's count.
            "now": COUNT,  # The turn that the die is in by now.
            "shift": SIGNED,  # The table's, as the die last heard it.
        },
        # `alone`: the die has been without a host since the move began.
        {"con": CON, "ticket": COUNT, "alone": FLAG},
    ),
    "bridge": (
        {"proto": COUNT, "dice": COUNT, "table": TEXT, "channel": CHANNEL},
        # `strangers` counts recent polls with another key. `fails`: its radio is down.
        {"n": COUNT, "strangers": COUNT, "fails": FLAG, "firmware": TEXT, "board": TEXT},
    ),
}
MESSAGES: "Kinds" = HOST_MESSAGES | _BOARD_MESSAGES

# What a die can report in `hello`, joined by commas.
NO_PANEL = "no-panel"
NO_RADIO = "no-radio"
FLASH_FULL = "flash-full"
STATE_DAMAGED = "state-damaged"
STATE_NEWER = "state-newer"
BATTERY_LOW = "battery-low"
BATTERY_FLAT = "battery-flat"  # It is about to switch itself off.
STUCK = "stuck-"  # Followed by up, down or ok.
CRASHED = "crashed-"  # Followed by the exception's name.
