"""A GM at the keyboard: runs verbs in this process, on an encounter of the test's own."""

import json
import shlex

from click.testing import CliRunner

from depthdie.cli import main


def play(gm, lines):
    """Runs the lines between the semicolons, and returns the JSON of the last."""
    *first, last = lines.split("; ")
    for line in first:
        gm(line)
    return gm.json(last)


class Gm:
    def __init__(self, path):
        self.path = path

    def invoke(self, line, *words, input=None):
        """`line` is split as a shell would split it; `words` are passed as they are."""
        arguments = ["--encounter", str(self.path), *shlex.split(line), *map(str, words)]
        return CliRunner().invoke(main, arguments, input, catch_exceptions=False)

    def __call__(self, line, *words):
        result = self.invoke(line, *words)
        assert result.exit_code == 0, result.output
        return result.stdout

    def json(self, line, *words):
        return json.loads(self(line, *words, "--json"))

    def creature(self, name):
        return next(one for one in self.json("show")["creatures"] if one["name"] == name)

    def refused(self, line, *words, code=1):
        """The message of a refusal, which must have changed nothing."""
        before = self.json("show"), self.json("log")
        result = self.invoke(line, *words)
        assert result.exit_code == code, result.output
        assert (self.json("show"), self.json("log")) == before
        return result.stderr


def moves_of(gm):
    return [one["text"] for one in gm.json("log")["log"] if one["kind"] == "move"]
