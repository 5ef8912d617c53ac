"""A link as a QR code, two modules to a character."""

import io

import segno
from rich.style import Style
from rich.text import Text

# segno draws the light modules, so without colour it still scans on a dark terminal.
_LIGHT_ON_DARK = Style(color="#ffffff", bgcolor="#000000")
_BORDER = 2  # Half the usual, so that it fits a terminal of 24 lines.


def qr_code(url: str) -> list[Text]:
    drawn = io.StringIO()
    segno.make_qr(url).terminal(drawn, border=_BORDER, compact=True)
    return [Text.assemble((line, _LIGHT_ON_DARK)) for line in drawn.getvalue().splitlines()]
