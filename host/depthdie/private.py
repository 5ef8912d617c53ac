"""The user's own records, which must not travel with an encounter or go back with its backup.

They are the secrets of the players' links, and which files depthdie has written.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from depthdie.errors import Refusal

VERSION = 1
_WAIT_SECONDS = 30
_SCHEMA = f"""
CREATE TABLE IF NOT EXISTS links (
    encounter TEXT, name TEXT, team TEXT, fight INTEGER, fighter INTEGER, secret TEXT,
    PRIMARY KEY (encounter, name, team, fight)
);
CREATE TABLE IF NOT EXISTS upgraded (
    encounter TEXT PRIMARY KEY, entries INTEGER, changed REAL, first REAL
);
CREATE TABLE IF NOT EXISTS written (path BLOB PRIMARY KEY, verb TEXT, digest BLOB);
PRAGMA user_version = {VERSION}"""


def path() -> Path:
    if named := os.environ.get("DEPTHDIE_PRIVATE_FILE"):
        return Path(named).expanduser()
    import platformdirs

    return platformdirs.user_config_path("depthdie", appauthor=False) / "private.db"


@contextmanager
def records() -> Iterator[sqlite3.Connection]:
    """One transaction on the file, which only this user can read."""
    file = path()
    try:
        if not file.exists():
            file.parent.mkdir(0o700, parents=True, exist_ok=True)
            file.touch(0o600)
        elif file.is_file() and file.stat().st_mode & 0o077:  # A copy is often readable by all.
            file.chmod(0o600)
        with closing(sqlite3.connect(file, _WAIT_SECONDS, isolation_level="IMMEDIATE")) as db, db:
            [(version,)] = db.execute("PRAGMA user_version")
            if version > VERSION:
                raise Refusal(f"{file} is from a newer depthdie. Upgrade this one.")
            if version < VERSION:
                db.executescript(_SCHEMA)
            yield db
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", None) or error
        raise Refusal(
            f"{file}, which holds the players' links, can't be used: {cause}. Check that you may "
            "write there. If it is damaged, delete it and give out new links."
        ) from error
