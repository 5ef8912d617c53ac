"""The state in flash: two checksummed files, written in turn.

littlefs commits a file's new content all at once, so a power cut leaves the old save or the new.
The second file is for what that can't cover: a damaged save falls back to the one before it.

The two have a folder to themselves. After an erase, littlefs copies all the small files of the
folder, and no button is read until it is done.
"""

import struct
from binascii import crc32

from die.modules import unload
from shared_rules.wire.messages import FLASH_FULL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FORMAT = 2
HEADER_LAYOUT = "<BI"  # After the checksum: the format, and a count of saves.
SAVE_NAMES = ("state-a", "state-b")


class Storage:
    def __init__(self, root: str = "/") -> None:
        self.faults: list[str] = []
        self.die_id: str | None = None  # As `load` found it.
        self.unfinished: "Any" = None  # A file that is written, and not yet committed.
        self._root = self._folder = root
        self._serial = 0  # Counts saves; its lowest bit picks the file.

    def load(self) -> "dict[str, Any] | None":
        """Returns the newest save, if there is one. Call it before any other method."""
        from die.loading import prepare_folder, read_id, read_newest

        unload("die.loading")
        unload("die.unpack")
        self._folder = prepare_folder(self._root)
        self.die_id = read_id(self._root + "die-id")
        newest = read_newest(self._folder, self.faults)
        self._serial = newest["serial"] if newest else 0
        return newest

    def save(self, snapshot: bytes) -> None:
        self.begin_save(snapshot)
        self.finish_save()

    def begin_save(self, snapshot: bytes) -> None:
        """Each half of a save may erase flash, so the loop reads the buttons between the two."""
        self.finish_save()
        serial = self._serial + 1
        data = struct.pack(HEADER_LAYOUT, FORMAT, serial) + snapshot
        self._begin(self._folder + SAVE_NAMES[serial & 1], checksum(data) + data)

    def finish_save(self) -> None:
        if self._commit():
            self._serial += 1

    def save_id(self, die_id: str) -> bool:
        self.finish_save()
        self._begin(self._root + "die-id", die_id.encode())
        return self._commit()

    def _begin(self, path: str, data: bytes) -> None:
        try:
            self.unfinished = open(path, "wb")  # noqa: SIM115
            self.unfinished.write(data)
        except OSError:
            self._commit()  # This only closes it: littlefs commits nothing after a failed write.
            self._set_full(True)

    def _commit(self) -> bool:
        """Closes the unfinished file. Returns whether there was one, and it is now stored."""
        file, self.unfinished = self.unfinished, None
        if file is None:
            return False
        try:
            file.close()
        except OSError:
            self._set_full(True)
            return False
        self._set_full(False)
        return True

    def _set_full(self, full: bool) -> None:
        others = [fault for fault in self.faults if fault != FLASH_FULL]
        self.faults = others + [FLASH_FULL] if full else others


def checksum(data: bytes) -> bytes:
    return ("%08x " % crc32(data)).encode()
