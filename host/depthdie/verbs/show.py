"""The options of `show`. The pictures are imported only when drawn, to keep `--json` quick."""

from depthdie.api import Answer
from depthdie.api.show import Show
from depthdie.verbs.common import FILE, FORCE, Keyword, Whole, declare, option
from depthdie.verbs.shell import Shell

_ACROSS = ("columns", "rows")
_VIEWS = ("angle", "above", "side")
_NARROWEST = 16


def _show(
    shell: Shell, across: str, view: str, turn: int, force: bool, svg: str | None = None
) -> Answer | None:
    fight, axis = shell.open(Show), _ACROSS.index(across)
    store, lines = fight.store, []
    if svg is not None:
        from depthdie.saving import save, shown
        from depthdie.views.svg.camera import Viewpoint
        from depthdie.views.svg.saved import saved_picture

        picture = saved_picture(store.read(), Viewpoint(view, turn - 90 * axis))
        save(svg, picture.encode(), "show", force, store.path)
        lines.append(f"Saved the picture as {shown(svg)}.")
    if lines or shell.as_json:
        return Answer(lambda: fight.show().data, lines, remarks=lines * shell.as_json)
    from depthdie.link.port_lock import current_owner
    from depthdie.views.page import page

    notices, owner = [one.in_a_shell for one in store.notices()], current_owner(store.path)
    shell.draw(lambda width: page(store.read(), notices, owner, max(_NARROWEST, width), axis))
    return None


show_command = declare(
    Show,
    ["show", "show --across rows", "show --svg fight.svg", "show --svg map.svg --view above"],
    option("--svg", "FILE", "Save a picture for the players instead.", type=FILE),
    option(
        "--across",
        None,
        "What runs from left to right in the side view. Default: columns.",
        type=Keyword(_ACROSS),
        default="columns",
    ),
    option(
        "--view",
        None,
        "With --svg: where it is seen from. Default: angle.",
        type=Keyword(_VIEWS),
        default="angle",
    ),
    option("--turn", "DEGREES", "With --svg: turn it clockwise.", type=Whole(), default=0),
    FORCE,
    run=_show,
    help="Show the whole encounter, from above and from the side.",
)
