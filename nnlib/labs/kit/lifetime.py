"""A lab and its cell. ipywidgets keeps a widget until it is closed, so a rerun closes old labs."""

from collections.abc import Callable, Iterator
from typing import Any

import ipywidgets as widgets
from IPython.core.getipython import get_ipython

# Without a cell's id we know it only by its code, which a few other cells may share.
RUNS_KEPT_WITHOUT_ID = 3

_closers: dict[str, dict[str, list[Callable[[], None]]]] = {}  # by cell, then by run


def in_kernel() -> bool:
    return hasattr(get_ipython(), "kernel")


def close_on_rerun(close: Callable[[], None]) -> None:
    """Close what earlier runs of the current cell opened, and leave `close` for the next run."""
    shell: Any = get_ipython()
    request = shell.get_parent() if in_kernel() else {}
    if "code" not in request.get("content", {}):
        return
    cell_id = request["metadata"].get("cellId")
    runs = _closers.setdefault(cell_id or request["content"]["code"], {})
    runs.setdefault(request["header"]["msg_id"], []).append(close)
    for run in list(runs)[: -(1 if cell_id else RUNS_KEPT_WITHOUT_ID)]:
        for close_old in runs.pop(run):
            close_old()


def after_cell(work: Callable[[], object]) -> None:
    """Do `work` once the current cell has shown its output; outside a kernel, never."""
    if not in_kernel():
        return
    shell: Any = get_ipython()

    def once(result: object) -> None:
        shell.events.unregister("post_run_cell", once)
        work()

    shell.events.register("post_run_cell", once)


def widget_tree(widget: Any) -> Iterator[Any]:
    """A widget and all that it holds. Layouts and styles are widgets too."""
    yield widget
    for part in (*getattr(widget, "children", ()), widget.layout, getattr(widget, "style", None)):
        if isinstance(part, widgets.DOMWidget):
            yield from widget_tree(part)
        elif part is not None:
            yield part
