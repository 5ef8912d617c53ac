"""`make bench`: each figure beside its baseline. Name groups to run only those."""

import os
import sys
import tempfile
from pathlib import Path

from tests.bench import (
    campaign,
    dice,
    files,
    gm_page,
    interfaces,
    limits,
    pages,
    radio,
    rules,
    table,
    verbs,
)

GROUPS = {
    "dice": dice,
    "radio": radio,
    "verbs": verbs,
    "files": files,
    "campaign": campaign,
    "table": table,
    "pages": pages,
    "gm": gm_page,
    "interfaces": interfaces,
    "rules": rules,
    "limits": limits,
}


def shown(number):
    return f"{number:,.0f}" if number >= 100 else f"{number:.3g}"


def main(names):
    print("| What | Measured | Baseline | Ratio | Target |\n|---|---|---|---|---|")
    missed = False
    with tempfile.TemporaryDirectory() as folder:
        # An installed program has its bytecode cached, so the commands that are timed do too.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = str(Path(folder) / "bytecode")
        for name in names or GROUPS:
            for figure in GROUPS[name].figures(Path(folder)):
                missed |= not figure.holds
                print(
                    f"| {figure.what} | {shown(figure.measured)} {figure.unit} "
                    f"| {shown(figure.baseline)} {figure.unit} | {figure.ratio:.3g} "
                    f"| {figure.at_most:g}{'' if figure.holds else ' MISSED'} |",
                    flush=True,
                )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
