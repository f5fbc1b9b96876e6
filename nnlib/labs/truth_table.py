"""What the two labs of lesson 01 share: a neuron's line, and a truth table that marks itself."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from nnlib.core.types import Array
from nnlib.labs.kit import FrameSlider, over
from nnlib.labs.kit.frames import Varying
from nnlib.labs.kit.panel import Panel
from nnlib.language import pair
from nnlib.plots import logic, style
from nnlib.plots.diagram import short_number

ROWS = np.arange(1, 5)


def dial(label: str, low: float, high: float, step: float, value: float) -> FrameSlider:
    values = np.arange(low, high + step / 2, step)
    return FrameSlider(label, values, value, text=short_number)


def settings(*sliders: FrameSlider) -> Array:
    """Every combination of the sliders' values: (first, second, …, sliders)."""
    return np.stack(np.meshgrid(*(slider.values for slider in sliders), indexing="ij"), axis=-1)


def line_ends(weights: Array, bias: Array) -> tuple[Array, Array]:
    """The x and y of two far points at which z = 0; NaN when the weights are 0 and none is."""
    squared = (weights**2).sum(axis=-1, keepdims=True)
    towards = weights / np.where(squared > 0, squared, np.nan)
    nearest = -bias[..., None] * towards
    along = towards[..., ::-1] * [-1, 1] * np.sqrt(squared)
    ends = nearest[..., None] + along[..., None] * [-4, 4]
    return ends[..., 0, :], ends[..., 1, :]


def draw_plane(panel: Panel, sliders: Sequence[FrameSlider]) -> None:
    """Colour the two sides of the neuron whose two weights and bias are `sliders`."""
    chosen = settings(*sliders)
    weights, bias = chosen[..., :2], chosen[..., 2]
    z = weights @ panel.grid(2).T + bias[..., None]
    # z is flat, so its corners give all of it. A hair comes off since z = 0 does not fire.
    corners = z.reshape(*bias.shape, 2, 2) - 1e-3
    panel.field(over(corners, *sliders), limits=(-20, 20), hard=True, alpha=0.6)
    x, y = line_ends(weights, bias)
    panel.lines(over(x, *sliders), over(y, *sliders), color=style.INK)


def prepare_table(axes: Axes, headings: Sequence[str]) -> None:
    """Columns x₁, x₂, then `headings`, y and the marks, at x = 0, 1, 2, …; row k is at y = k."""
    columns = ["x₁", "x₂", *headings, "y", ""]
    axes.set(xlim=(-0.5, len(columns) - 0.5), ylim=(6.1, -0.7))
    axes.set_axis_off()
    for column, heading in enumerate(columns):
        axes.text(column, 0, heading, ha="center", va="center", fontsize=14)
    for row in range(5):
        axes.axhline(row + 0.5, color=style.FAINT if row else style.GREY, lw=1)


def write_column(panel: Panel, column: int, numbers: Varying) -> None:
    distinct, places = np.unique(numbers.values, return_inverse=True)
    words = np.array([short_number(value) for value in distinct])[places]
    panel.text(column, ROWS, over(words, *numbers.sliders), size=13, halo=False)


def agreement(a: Varying, y: Varying) -> Varying:
    """Whether each output matches its target. No control changes both."""
    targets = y.values.reshape(*y.values.shape[:-1], *[1] * len(a.sliders), len(ROWS))
    return Varying(a.values == targets, y.sliders + a.sliders)


def mark_table(panel: Panel, column: int, a: Varying, y: Varying) -> Varying:
    """Write the inputs, `a` in `column`, then `y` and the marks. Returns how many are right."""
    for index, x in enumerate(logic.INPUTS.T):
        write_column(panel, index, over(x))
    write_column(panel, column, a)
    write_column(panel, column + 1, y)
    right = agreement(a, y)
    panel.text(column + 2, ROWS, "✓", color=style.GREEN, size=16, alpha=right)
    panel.text(column + 2, ROWS, "×", color=style.RED, size=16, alpha=right.map(np.logical_not))
    count = right.map(lambda marks: marks.sum(axis=-1))
    middle = (column + 2) / 2
    scores = np.array([pair(f"答对 {k} 个", f"{k} of 4 right") for k in range(4)] + [""])
    panel.text(middle, 5.35, count.map(scores.take), size=13)
    success = pair("全部答对！", "All 4 right!")
    panel.text(middle, 5.35, success, color=style.GREEN, size=15, alpha=count.map(lambda k: k == 4))
    return count
