"""The `table` verb."""

from typing import Any

from depthdie.cli.common import own_verb
from depthdie.cli.output import claim_terminal
from depthdie.cli.serve import SERVE_OPTIONS, server_if_asked
from depthdie.errors import Refusal
from depthdie.verbs.common import PORTS
from depthdie.verbs.shell import encounter_path


@own_verb(["table", "table --serve --lan", "table --port /dev/ttyACM0"], PORTS, *SERVE_OPTIONS)
def table_command(ports: tuple[str, ...], **serving: Any) -> None:
    """Run the fight from one live view, which keeps the dice in step.

    In the view, ? shows the keys and : takes any other verb.
    """
    serve = server_if_asked(**serving)
    if not claim_terminal():
        raise Refusal(
            "`depthdie table` needs a terminal. Without one, `depthdie sync` keeps the dice in "
            "step and `depthdie show` prints the encounter."
        )
    from depthdie.table.app import run_table

    run_table(encounter_path(), ports, serve=serve)
