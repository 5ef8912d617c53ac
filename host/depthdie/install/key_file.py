"""The GM's radio key and channel, in a file that only they can read.

No message here quotes the file: any part of it may be the key.
"""

import os
import re
import secrets
import tempfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

import platformdirs

from depthdie import typed_toml
from depthdie.errors import Refusal
from depthdie.typed_text import read_typed_text
from shared_rules.wire.frame import KEY_BYTES, table_of
from shared_rules.wire.messages import CHANNEL

FORMAT_VERSION = 1
DEFAULT_CHANNEL = 6
_MAX_FILE_BYTES = 4000
_TEXT = """\
# The key of your depthdie radio. Whoever has it can move your dice, so keep it private.
version = {version}
key = "{key}"
channel = {channel}
"""


@dataclass(frozen=True)
class RadioKey:
    secret: bytes = field(repr=False)
    channel: int

    @property
    def table(self) -> str:
        """A short hash of the key. A bridge and a die report it, and it is no secret."""
        return table_of(self.secret).hex()


def path() -> Path:
    if named := os.environ.get("DEPTHDIE_KEY_FILE"):
        return Path(named).expanduser()
    return platformdirs.user_config_path("depthdie", appauthor=False) / "radio-key.toml"


def read() -> RadioKey | None:
    """This computer's key, or None if it has none yet."""
    if not os.path.lexists(path()):
        return None
    text = read_typed_text(path(), _MAX_FILE_BYTES)
    try:
        fields = {name.lower(): str(value) for name, value in typed_toml.loads(text).items()}
    except (ValueError, RecursionError):
        raise _damaged("it is not three lines of `name = value`") from None
    version, channel = (_number(fields.get(name, "")) for name in ("version", "channel"))
    if version > FORMAT_VERSION:
        raise Refusal(
            f"{path()} is from a newer depthdie, and was left as it is. Upgrade this one."
        )
    if version != FORMAT_VERSION:
        raise _damaged(f"it needs the line `version = {FORMAT_VERSION}`")
    if not CHANNEL[0] <= channel <= CHANNEL[1]:
        raise _damaged(f"it needs a `channel` from {CHANNEL[0]} to {CHANNEL[1]}")
    digits = re.sub(r"[\W_]", "", fields.get("key", "")).lower()
    if not re.fullmatch(f"[0-9a-f]{{{2 * KEY_BYTES + 4}}}", digits):
        raise _damaged("it needs a `key` of nine groups of four, from 0-9 and a-f")
    key = RadioKey(bytes.fromhex(digits)[:KEY_BYTES], channel)
    if not digits.endswith(key.table):
        raise _damaged("its `key` has a wrong character")
    return key


def obtain(channel: int | None, say: Callable[[str], None]) -> RadioKey:
    """The key, which is made if there is none. A `channel` that is given is remembered."""
    key = read()
    if key is None:
        key = RadioKey(secrets.token_bytes(KEY_BYTES), channel or DEFAULT_CHANNEL)
        _write(key, os.link)  # Unlike a rename, it fails if another `flash` has just made one.
        say(f"Made your radio key, {path()}. Keep a copy: every board needs the same one.")
    elif channel not in (None, key.channel):
        key = replace(key, channel=channel)
        _write(key, os.replace)
        say(f"The channel is now {channel}. Flash the bridge and every wireless die again.")
    with suppress(OSError):  # A copied file is often readable by all. On FAT, chmod can fail.
        path().chmod(0o600)
    return key


def _write(key: RadioKey, put_in_place: Callable[[Path, Path], None]) -> None:
    # The last group is the key's hash, which catches a mistake when the key is retyped.
    groups = f"{key.secret.hex('-', 2)}-{key.table}"
    real = Path(os.path.realpath(path()))
    try:
        real.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=real.parent) as private:
            draft = Path(private, real.name)
            draft.touch(0o600)
            with draft.open("w") as file:
                file.write(_TEXT.format(version=FORMAT_VERSION, key=groups, channel=key.channel))
                file.flush()
                os.fsync(file.fileno())
            put_in_place(draft, real)
    except OSError as error:
        raise Refusal(
            f"The radio key can't be saved as {path()}: {error.strerror}. Check that you may "
            "write there and that the disk has room, and run this again."
        ) from None


def _number(text: str) -> int:
    return int(text) if re.fullmatch("[0-9]{1,9}", text.strip()) else 0


def _damaged(how: str) -> Refusal:
    return Refusal(
        f"The radio key in {path()} is damaged: {how}. It was left as it is. Mend it or copy it "
        "again; or delete it, and flash the bridge and every wireless die again."
    )
