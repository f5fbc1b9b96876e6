"""From a control to new pixels in real JupyterLab, beside `interact` with a new contourf figure."""

import ast
import json
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

from playwright.sync_api import Locator

from nnlib import labs
from tools.benchmarks.stopwatch import Stopwatch
from tools.benchmarks.timing import duration, print_table
from tools.jupyterlab import JupyterLab, chromium, jupyterlab
from tools.notebook_page import NotebookPage

SETUP = f"""
import sys
sys.path.insert(0, {str(Path(__file__).resolve().parents[2])!r})
from tools.benchmarks import in_kernel
in_kernel.prepare()
"""
DRAGGED = {
    "xor": ["Epoch", "Learning rate"],
    "microscope": ["Step"],
    "race": ["Steps"],
    **{name: ["Updates"] for name in ("descent", "slow_neuron")},
    **{name: ["Epoch"] for name in ("curve", "overfitting", "playground", "rates", "success_map")},
}
# The playground's epoch slider has nowhere to go until it has trained.
ARGUMENTS = {"playground": "epochs=200"}
MORE_ROUNDS = 6  # after the first; a round changes a control and changes it back
COLD_STARTS = 7
TRAINS = "kernel, trains"

Row = list[str]
Action = tuple[str, Callable[[], object]]  # the event that starts the clock, and how to cause it


class Timing(NamedTuple):
    lab: str
    label: str
    place: str
    seconds: list[float]  # for each use that changed the picture


class Usual(NamedTuple):
    """What `interact` gives with the labelled figure, and with the bare one."""

    seconds: tuple[float, ...]
    rates: tuple[float, ...]

    def lower_by(self, seconds: float) -> str:
        return "{:.1f}× ({:.1f}×)".format(*(usual / seconds for usual in self.seconds))

    def higher_by(self, rate: float) -> str:
        return "{:.1f}× ({:.1f}×)".format(*(rate / usual for usual in self.rates))


def main(names: Sequence[str] = ()) -> None:
    with chromium() as browser, jupyterlab(browser) as lab, _new_notebook(lab) as notebook:
        watch = Stopwatch(notebook)
        usual = Usual(*zip(*(_drag_usual(watch, labelled) for labelled in (True, False))))
        drags = [
            [f"`interact`, {figure} figure", "idle", duration(seconds), "", f"{rate:.1f}", ""]
            for figure, seconds, rate in zip(("labelled", "bare"), *usual)
        ]
        openings, timings = [], list[Timing]()
        for name in names or labs.__all__:
            seconds, sent = watch.run(f"shown = labs.{name}({ARGUMENTS.get(name, '')}); shown")
            openings.append([name, duration(seconds), f"{sent / 1e6:.2f} MB"])
            for label in DRAGGED.get(name, []):
                drags += _drag_rows(watch, f"{name}: {label}", label, usual)
            timings += _time_controls(watch, name)
        cold = sorted(_first_xor_lab(lab) for _ in range(COLD_STARTS))
    print("Ratios are to the labelled figure, and in brackets to the bare one.")
    print_table(
        ["Slider", "Kernel", "To pixels", "Lower by", "Frames a second", "Higher by"], drags
    )
    print_table(["Lab", "First picture", "Sent"], openings)
    print("\nThe XOR lab, first in a new kernel and page:", ", ".join(map(duration, cold)))
    header = ["Lab", "Control", "Runs in", "First use", "Median", "Lower by"]
    print_table(header, (_control_row(timing, usual) for timing in timings))
    header = ["Of all", "Count", "Median", "Slowest", "Lower by", "Which"]
    print_table(header, _summary(timings, usual))


def _new_notebook(lab: JupyterLab) -> AbstractContextManager[NotebookPage]:
    return lab.run(SETUP, "", language="en", height=1300)


def _first_xor_lab(lab: JupyterLab) -> float:
    """The first lab also waits for fonts and for the widgets' scripts."""
    with _new_notebook(lab) as notebook:
        return Stopwatch(notebook).run("labs.xor()")[0]


def _drag_usual(watch: Stopwatch, labelled: bool) -> tuple[float, float]:
    watch.run(f"in_kernel.usual_way({labelled})")
    seconds, rate = watch.drag(watch.notebook.sliders.first)
    assert seconds is not None, "interact drew nothing"
    watch.notebook.settle()
    return seconds, rate


def _drag_rows(watch: Stopwatch, title: str, label: str, usual: Usual) -> Iterator[Row]:
    """A busy kernel leaves `interact` with no frames, so both rows are beside its idle figures."""
    slider = watch.notebook.slider(label)
    results = {"idle": watch.drag(slider)}
    watch.notebook.settle()
    with watch.notebook.busy_kernel():
        results["busy"] = watch.drag(slider)
    watch.notebook.drag(slider, 0.5)  # where the other controls have something to show
    for kernel, (seconds, rate) in results.items():
        latency = [duration(seconds), usual.lower_by(seconds)] if seconds else ["never", ""]
        yield [title, kernel, *latency, f"{rate:.1f}", usual.higher_by(rate)]


def _time_controls(watch: Stopwatch, name: str) -> Iterator[Timing]:
    notebook = watch.notebook
    found = json.loads(ast.literal_eval(notebook.evaluate("in_kernel.mark_controls(shown)")))
    notebook.settle()
    # The browser's own first: a kernel control may clear the frames that they choose among.
    for number, (label, kind, needs_kernel) in sorted(enumerate(found), key=lambda one: one[1][2]):
        control = notebook.page.locator(f".timed-{number}")
        actions = _actions(control, kind) if control.is_visible() else []
        if not actions:
            continue
        updates = notebook.evaluate("in_kernel.updates")
        if (name, label) == ("playground", "Train"):
            times = [watch.latency(*actions[0])]
            control.click()  # it has become Pause
            notebook.settle()
        else:
            times = [watch.latency(*action) for action in actions]
        trains = notebook.evaluate("in_kernel.updates") != updates
        if any(times) and not trains:
            times += [watch.latency(*action) for action in actions * MORE_ROUNDS]
        place = TRAINS if trains else "kernel" if needs_kernel else "browser"
        yield Timing(name, label, place, [seconds for seconds in times if seconds])


def _control_row(timing: Timing, usual: Usual) -> Row:
    *names, times = timing
    if not times:
        return [*map(str, names), "same picture", "", ""]
    if timing.place == TRAINS:  # a second use may find the run in a cache
        return [*map(str, names), duration(times[0]), "", ""]
    middle = median(times)
    return [*map(str, names), duration(times[0]), duration(middle), usual.lower_by(middle)]


def _summary(timings: list[Timing], usual: Usual) -> Iterator[Row]:
    changed = [timing for timing in timings if timing.seconds]
    groups = {
        "Control that trains nothing (median use)": [
            (median(one.seconds), one) for one in changed if one.place != TRAINS
        ],
        "Playground change (first use)": [
            (one.seconds[0], one) for one in changed if one.lab == "playground"
        ],
    }
    for title, group in groups.items():
        if group:
            worst, slowest = max(group)
            middle = duration(median(seconds for seconds, _ in group))
            who = f"{slowest.lab}: {slowest.label}"
            yield [title, str(len(group)), middle, duration(worst), usual.lower_by(worst), who]


def _actions(control: Locator, kind: str) -> list[Action]:
    """A change to the control, and the change back. None for a text box or an upload."""

    def keys(target: Locator, *names: str) -> list[Action]:
        return [("keydown", partial(target.press, name)) for name in names]

    if kind == "SelectionSlider":
        handle = control.locator(".noUi-handle")
        at_start = handle.get_attribute("aria-valuenow") == handle.get_attribute("aria-valuemin")
        return keys(handle, *["ArrowLeft", "ArrowRight"][:: -1 if at_start else 1])
    if kind in ("BoundedIntText", "BoundedFloatText"):
        return keys(control.locator("input"), "ArrowUp", "ArrowDown")
    if kind == "Dropdown":
        menu = control.locator("select")
        chosen, count = menu.evaluate("menu => [menu.selectedIndex, menu.length]")
        indices = ((chosen + 1) % count, chosen)
        return [("change", partial(menu.select_option, index=index)) for index in indices]
    if kind == "ToggleButtons":
        buttons = control.locator("button")
        active = buttons.evaluate_all("all => all.findIndex(one => one.matches('.mod-active'))")
        return [("click", buttons.nth(k).click) for k in ((active + 1) % buttons.count(), active)]
    if kind in ("Button", "Checkbox"):
        return [("click", (control if kind == "Button" else control.locator("input")).click)] * 2
    return []


if __name__ == "__main__":
    main(sys.argv[1:])
