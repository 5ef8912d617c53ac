"""The step to schema 7. It reads and writes plain JSON, as `old_facts` does."""

import json
import sqlite3
import time
from collections import defaultdict
from contextlib import suppress
from os.path import getmtime
from typing import Any

from depthdie import private
from depthdie.errors import Refusal
from depthdie.notation import name_key

_DAMAGED = (ValueError, LookupError, TypeError, AttributeError)  # Reported when the row is read.
# A revoking was not logged, so between equal logs the file's time decides. But a time after the
# first upgrade is that of a backup put back, and a file with no links may be our own `.bak`.
# A revoking now sets `entries` to NULL, so that no copy is later.
_IF_LATEST = """
INSERT INTO upgraded VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET entries = ?2, changed = ?3
WHERE ?2 > entries OR (?2 = entries AND changed < ?3 AND ?3 < first AND ?5)"""


def fill_max_hp(db: sqlite3.Connection) -> None:
    """Each fighter's maximum is the highest that the log shows, leaving out what was undone."""
    highest: defaultdict[int, int] = defaultdict(int)
    comings_and_goings = {}  # An undo or a redo puts back a whole row from these entries.
    for entry, kind, status, text in db.execute("SELECT id, kind, status, changes FROM log"):
        with suppress(*_DAMAGED):
            changes = json.loads(text)
            for id, rows in changes.get("fighters", {}).items():
                if None in rows:
                    comings_and_goings[entry] = changes
                if status != "undone" and kind not in ("undo", "redo"):
                    highest[int(id)] = max(highest[int(id)], *(_hp(row) for row in rows if row))

    def fill(id: int, row: dict[str, Any]) -> None:
        if row.get("hp") is not None:
            row["max_hp"] = max(highest[id], _hp(row)) or None

    for id, text in db.execute("SELECT id, state FROM fighters").fetchall():
        with suppress(*_DAMAGED):
            fill(id, row := json.loads(text))
            db.execute("UPDATE fighters SET state = ? WHERE id = ?", (json.dumps(row), id))
    for entry, changes in comings_and_goings.items():
        with suppress(*_DAMAGED):
            for id, (was, now) in changes["fighters"].items():
                if not (was and now):
                    fill(int(id), was or now)
            db.execute("UPDATE log SET changes = ? WHERE id = ?", (json.dumps(changes), entry))


def _hp(row: dict[str, Any]) -> int:
    return int(row.get("hp") or 0)


def keep_foes_down(db: sqlite3.Connection) -> None:
    """Any creature was down at 0. Where that is now only disabled, a beaten foe is marked down."""
    [(table,)] = db.execute("SELECT state FROM encounter")
    with suppress(*_DAMAGED):
        if json.loads(table).get("rules") in ("pf2e", "5e"):
            return

    def marked(row: dict[str, Any]) -> dict[str, Any]:
        is_beaten = row.get("hp") == 0 and name_key(row["team"]) != "party"
        return row | {"set_down": True} if is_beaten else row

    for name, column in (("fighters", "state"), ("log", "changes")):
        at_zero = f"""SELECT id, {column} FROM {name} WHERE {column} GLOB '*"hp":*0*'"""
        for id, text in db.execute(at_zero).fetchall():
            with suppress(*_DAMAGED):
                text = json.dumps(json.loads(text, object_hook=marked))
                db.execute(f"UPDATE {name} SET {column} = ? WHERE id = ?", (text, id))


def move_links(db: sqlite3.Connection) -> None:
    """Those of the encounter's latest copy count: a backup's may have been revoked since."""
    seats = db.execute("SELECT name, team, secret FROM seats").fetchall()
    [(encounter, table)] = db.execute("SELECT id, state FROM encounter")
    creatures = {}  # The fight and the id, by name and team.
    for id, text in db.execute("SELECT id, state FROM fighters").fetchall():
        with suppress(*_DAMAGED):
            row, fight = json.loads(text), json.loads(table).get("fight", 1)
            creatures[name_key(row["name"]), name_key(row["team"])] = fight, id
    [(entries,)] = db.execute("SELECT count(*) FROM log")
    [(file,)] = db.execute("SELECT file FROM pragma_database_list WHERE name = 'main'")
    age = (encounter, entries, getmtime(file), time.time(), bool(seats))
    with suppress(*() if seats else [Refusal]), private.records() as links:
        if not links.execute(_IF_LATEST, age).rowcount:
            return
        links.execute("DELETE FROM links WHERE encounter = ?", (encounter,))
        for name, team, secret in seats:
            if only := (0, 0) if team in ("", "party") else creatures.get((name, team)):
                link = (encounter, name, team, *only, secret)
                links.execute("INSERT INTO links VALUES (?, ?, ?, ?, ?, ?)", link)
