"""A 2-2-1 network of step neurons, which the learner sets by hand to compute XOR."""

import numpy as np
from matplotlib.figure import Figure

from nnlib.core.forward import weighted_sum
from nnlib.core.types import Array
from nnlib.labs import truth_table
from nnlib.labs.kit import Group, Lab, Scene, backdrop, over, shade
from nnlib.labs.kit.panel import Panel
from nnlib.language import Text, message
from nnlib.plots import logic, style

# Fixed, so that both hidden neurons count the inputs that are 1, and five sliders do the rest.
HIDDEN_WEIGHTS = np.ones((2, 2))
HIDDEN_COLORS = (style.GREEN, style.PURPLE)


@backdrop
def _stage() -> Figure:
    figure = style.figure(9.2, 3.8)
    inputs, hidden, table = figure.subplots(1, 3, width_ratios=[1, 1, 1.1])
    logic.plane(inputs)
    inputs.set_title(message("输入平面", "The input plane"))
    logic.plane(hidden, "h")
    hidden.set_title(message("输出神经元看到的", "What the output neuron sees"))
    truth_table.prepare_table(table, ["h₁", "h₂", "a"])
    return figure


class TwoLayersLab(Lab):
    def __init__(self) -> None:
        self.b1 = truth_table.dial("b₁", -2.5, 0.5, 0.5, -0.5)
        self.b2 = truth_table.dial("b₂", -2.5, 0.5, 0.5, -1.5)
        self.v1 = truth_table.dial("v₁", -2, 2, 1, 1)
        self.v2 = truth_table.dial("v₂", -2, 2, 1, 1)
        self.b3 = truth_table.dial("b₃", -1.5, 1.5, 0.5, -0.5)
        self.dials = (self.b1, self.b2, self.v1, self.v2, self.b3)
        super().__init__(
            title=Text("用两层搭出异或", "Build XOR from two layers"),
            alt=Text(
                "两个隐藏神经元的直线把四个点搬到新的位置，输出神经元再用一条直线把它们分开",
                "Two hidden neurons' lines move the four points to where one line can part them",
            ),
            above=[
                Group(Text("隐藏层", "Hidden layer"), self.b1, self.b2, wide=True),
                Group(Text("输出层", "Output layer"), self.v1, self.v2, self.b3, wide=True),
            ],
        )

    def _forward(self, X: Array) -> tuple[Array, Array]:
        """h, (b₁, b₂, points, 2), and a, (b₁, b₂, v₁, v₂, b₃, points)."""
        biases = truth_table.settings(self.b1, self.b2)[..., None, :]
        h = logic.step(weighted_sum(X, HIDDEN_WEIGHTS, biases))
        output = truth_table.settings(self.v1, self.v2, self.b3)
        z = weighted_sum(h[:, :, None, None, None], output[..., :2, None], output[..., 2:, None])
        return h, logic.step(z[..., 0])

    def draw(self) -> Scene:
        h, a = self._forward(logic.INPUTS)
        y, first = logic.TARGETS["XOR"], (self.b1, self.b2)

        scene = Scene(_stage())
        inputs, hidden, table = scene.panels
        self._draw_bands(inputs)
        for name, dial, color, side in zip(("h₁", "h₂"), first, HIDDEN_COLORS, (1, -1)):
            x1, x2 = truth_table.line_ends(np.ones(2), dial.values)
            inputs.lines(over(x1, dial), over(x2, dial), color=color, width=2.6)
            # Each name sits towards its own end of its line, inside the panel.
            middle = -dial.values / 2
            reach = side * (0.95 - np.abs(middle - 0.5))
            place = over(middle - reach, dial), over(middle + reach, dial)
            inputs.text(*place, name, color=color, size=14)
        inputs.points(logic.INPUTS[:, 0], logic.INPUTS[:, 1], y, size=13)

        truth_table.draw_plane(hidden, (self.v1, self.v2, self.b3))
        # Circles are larger and lie beneath, so that points which land together both show.
        for target, size in ((0, 19), (1, 13)):
            h1, h2 = (over(h[..., y == target, unit], *first) for unit in range(2))
            hidden.points(h1, h2, y[y == target], size=size)

        for unit in range(2):
            truth_table.write_column(table, 2 + unit, over(h[..., unit], *first))
        right = truth_table.mark_table(table, 4, over(a, *self.dials), over(y))
        scene.note(
            "h₁ = f(x₁ + x₂ + b₁)\u2003h₂ = f(x₁ + x₂ + b₂)\u2003a = f(h₁v₁ + h₂v₂ + b₃)", "above"
        )
        scene.record(h=over(h, *first), a=over(a, *self.dials), right=right)
        return scene

    def _draw_bands(self, panel: Panel) -> None:
        """The two parallel lines cut the plane into three bands; each is one very wide line."""
        cuts = np.sort(-truth_table.settings(self.b1, self.b2))
        edges = np.pad(cuts, [(0, 0), (0, 0), (1, 1)], constant_values=(-2, 4))
        sums = (edges[..., 1:] + edges[..., :-1]) / 2
        _, a = self._forward(np.stack([sums / 2, sums / 2], axis=-1))
        x1, x2 = truth_table.line_ends(np.ones(2), -sums)
        unit = np.ptp(panel.area.x.to_points([0, 1]))
        panel.lines(
            over(x1, self.b1, self.b2),
            over(x2, self.b1, self.b2),
            width=over(np.diff(edges) / np.sqrt(2) * unit, self.b1, self.b2),
            color=over(shade([0.12, 0.88], (0, 1), style.FIELD)[a], *self.dials),
            alpha=0.6,
        )


def two_layers() -> TwoLayersLab:
    """Set two hidden neurons and an output neuron by hand, until together they compute XOR."""
    return TwoLayersLab()
