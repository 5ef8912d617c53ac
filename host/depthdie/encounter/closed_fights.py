"""A fight that is not open, as one row of the encounter's file."""

import json

from depthdie.encounter import rows
from depthdie.encounter.edit import Edit
from depthdie.encounter.log import CAUGHT, FREED, NOTICE, OVERRULED, PROPOSED, Alert, reading_rows
from depthdie.encounter.model import Encounter


def write(edit: Edit) -> int:
    """Stores the open fight with what waits for the GM, and returns the row's id."""
    encounter = edit.encounter
    # These offers lapse, since each acts on the log's last entries.
    alerts = [
        one._replace(kind=NOTICE) if one.kind == OVERRULED else one
        for one in edit.past.alerts()
        if one.kind not in (CAUGHT, FREED, PROPOSED)
    ]
    table = encounter.table._replace(freed=(), removed=(), spells=(), fights=())
    fighters = {one.id: rows.fighter_row(one) for one in encounter.fighters}
    state = json.dumps({"table": rows.table_row(table), "fighters": fighters, "alerts": alerts})
    return edit.db.execute("INSERT INTO closed_fights VALUES (NULL, ?)", (state,)).lastrowid or 0


def read(edit: Edit, id: int) -> tuple[Encounter, list[Alert]]:
    with reading_rows():
        [(text,)] = edit.db.execute("SELECT state FROM closed_fights WHERE id = ?", (id,))
        state = json.loads(text)
        table = rows.read_table(state["table"])
        stored = ((int(key), row) for key, row in state["fighters"].items())
        fighters = {key: rows.read_fighter(key, row, table.rule_set) for key, row in stored}
        return Encounter("", table, fighters), [Alert(*one) for one in state["alerts"]]
