"""The schema, as numbered steps. A new file takes them all, and an older one those that it lacks.

Never change a released step. Add one whenever a release stores something new, even a key in a row:
the higher number stops an older depthdie from opening the file and dropping that key.
"""

import os
import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path

MIGRATIONS = {
    1: """
CREATE TABLE encounter (id TEXT NOT NULL, state TEXT NOT NULL, last_fighter INTEGER NOT NULL);
CREATE TABLE fighters (id INTEGER PRIMARY KEY, state TEXT NOT NULL);
CREATE TABLE log (
    id INTEGER PRIMARY KEY,
    time REAL NOT NULL,
    kind TEXT NOT NULL,
    status TEXT NOT NULL,
    text TEXT NOT NULL,
    changes TEXT NOT NULL,
    target INTEGER
);
CREATE INDEX log_by_status ON log (status, id);
CREATE TABLE dice (id TEXT PRIMARY KEY, state TEXT NOT NULL);
CREATE TABLE rolls (
    fight INTEGER, round INTEGER, question TEXT, roll INTEGER NOT NULL,
    PRIMARY KEY (fight, round, question)
)""",
    # Each die counts as last seen at the last move that it sent.
    2: """
CREATE TABLE sightings (die TEXT PRIMARY KEY, depth INTEGER, as_of INTEGER NOT NULL);
INSERT INTO sightings SELECT dice.id, NULL, max(log.id) FROM dice JOIN log
    ON instr(text, ', on the die.') AND instr(changes, '["' || dice.id || '",') GROUP BY dice.id""",
    # Rows have the turn order and the states, and the log tells a die's changes from the GM's.
    3: """
ALTER TABLE log ADD COLUMN by_die INTEGER NOT NULL DEFAULT 0;
UPDATE log SET by_die = 1 WHERE kind = 'place' OR (kind = 'move' AND instr(text, ', on the die.'))
    OR (kind = 'set' AND instr(text, '''s die set Con to '))""",
    4: "",  # The table has its rules, and a blast can be an emanation or a cube.
    5: """
CREATE TABLE seats (
    name TEXT NOT NULL, team TEXT NOT NULL, secret TEXT NOT NULL, PRIMARY KEY (name, team)
);
ALTER TABLE encounter ADD COLUMN address TEXT NOT NULL DEFAULT '';
ALTER TABLE log ADD COLUMN by_seat INTEGER NOT NULL DEFAULT 0""",
    # A row has its turn's path. `old_facts` then fills `concerns`.
    6: """
CREATE TABLE concerns (
    fighter INTEGER, entry INTEGER, facts TEXT NOT NULL, PRIMARY KEY (fighter, entry)
) WITHOUT ROWID;
CREATE INDEX concerns_by_entry ON concerns (entry);
CREATE TABLE alerts (
    entry INTEGER NOT NULL, cause INTEGER NOT NULL, kind TEXT NOT NULL, fighter INTEGER,
    text TEXT NOT NULL, cleared INTEGER NOT NULL
);
CREATE INDEX alerts_by_cleared ON alerts (cleared);
INSERT INTO alerts SELECT id, id, 'notice', NULL, text, 0 FROM log WHERE status = 'unseen';
UPDATE log SET status = 'noted' WHERE status = 'unseen'""",
    # A row has its maximum of hit points, and the links' secrets leave the file. See `old_rows`.
    7: "DROP TABLE seats",
    # Rows have conditions, carriers, areas and the campaign's fights. A row here is never changed
    # or deleted, so that an undo can always name it again.
    8: "CREATE TABLE closed_fights (id INTEGER PRIMARY KEY, state TEXT NOT NULL)",
    # The keys of seats' latest orders. Each is stored with its change, so it counts only once.
    9: "CREATE TABLE orders (fighter INTEGER NOT NULL, key TEXT NOT NULL)",
}
_WITH_SECRETS = (5, 6)


def migrate(db: sqlite3.Connection, version: int) -> None:
    """Call it in a transaction, which makes it all or nothing."""
    for number, script in MIGRATIONS.items():
        if number > version:
            if number == 7 and version:
                from depthdie.encounter import old_rows

                old_rows.fill_max_hp(db)
                old_rows.keep_foes_down(db)
                old_rows.move_links(db)
            for statement in script.split(";"):
                db.execute(statement)
            if number == 6 and version:
                from depthdie.encounter.old_facts import fill_concerns

                fill_concerns(db)
            db.execute(f"PRAGMA user_version = {number}")


def keep_copy(path: Path, version: int) -> Path:
    """Copies `fight.db` to `fight.db.v1.bak`, or to `fight.db.v1-2.bak` if that is taken.

    The copy has no secrets, which would open the live game.
    """
    names = (f"{path}.v{version}{f'-{n}' * (n > 1)}.bak" for n in count(1))
    copy = Path(next(name for name in names if not os.path.lexists(name)))
    draft = Path(f"{path}.bak-new")
    try:
        draft.unlink(missing_ok=True)
        draft.touch(path.stat().st_mode & 0o777)
        with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(draft)) as target:
            source.backup(target)
            if version in _WITH_SECRETS:
                target.executescript("DELETE FROM seats; VACUUM")
        return draft.replace(copy)
    finally:
        draft.unlink(missing_ok=True)
