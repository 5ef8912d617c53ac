"""Helper functions that the installer runs on the board. They are sent as text, never imported."""

import os
from binascii import hexlify
from hashlib import sha256


def digest(path: str) -> str:
    hashed = sha256()
    with open(path, "rb") as file:
        while data := file.read(1024):
            hashed.update(data)
    return hexlify(hashed.digest()[:8]).decode()


def print_digests(*paths: str) -> None:
    """Prints (path, digest) for each file at or under these paths, and (path, "") for each folder.

    It prints as it goes, so that the host does not time out on a slow board.
    """
    for path in paths:
        try:
            is_folder = os.stat(path)[0] & 0x4000
        except OSError:
            continue
        print(repr((path, "" if is_folder else digest(path))), end=",")
        if is_folder:
            print_digests(*[path + "/" + name for name in os.listdir(path)])


def head(path: str, size: int) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read(size)
    except OSError:
        return b""


def listing(path: str) -> list[str]:
    try:
        return os.listdir(path)
    except OSError:
        return []
