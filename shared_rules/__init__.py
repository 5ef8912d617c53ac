"""The rules and the wire format: the same files on the host (CPython) and the die (MicroPython).

Import the module that you need. This one imports none, so a die loads only what it uses.
"""

VERSION = "0.3.0"


class RuleError(ValueError):
    """Input that the rules refuse. The message names the cause and the way out."""
