"""`load -` in a real terminal."""

import json
import os
import pty
import subprocess
import sys
import termios
import threading
import time

from tests.host.table.seat import PATIENCE_SECONDS
from tests.support.stat_blocks import TEXTS, TRAIT


def test_a_long_line_is_whole_though_the_answer_is_piped(gm):
    line = " ".join(TEXTS["2014"].split()).replace(TRAIT, "x" * 5000)
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "depthdie", "--encounter", gm.path, "load", "-", "--json"]
    with subprocess.Popen(command, stdin=theirs, stdout=subprocess.PIPE) as load:
        killer = threading.Timer(PATIENCE_SECONDS, load.kill)
        killer.start()

        def paste(text):
            while termios.tcgetattr(theirs)[3] & termios.ICANON:  # The terminal would cut it.
                assert load.poll() is None
                time.sleep(0.01)
            for start in range(0, len(text), 500):
                os.write(ours, text[start : start + 500].encode())
                os.read(ours, 65536)  # Its echo.

        try:
            paste(line + "\n\4")
            (creature,) = json.loads(load.stdout.read())["creatures"]
        finally:
            killer.cancel()
            os.close(ours)
            os.close(theirs)
    assert (creature["reach"], "x" * 5000 in creature["notes"]) == (20, True)
