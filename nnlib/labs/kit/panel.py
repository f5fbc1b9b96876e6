"""What can be drawn in one axes of a backdrop, in its data coordinates.

Any array argument may be wrapped in `over(values, slider, ...)`. Within a frame, arguments
broadcast as in NumPy: one value for all items, or one each. Sizes and widths are in points.
An item is hidden where a coordinate is NaN or its alpha is 0.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

import numpy as np
from matplotlib.colors import Colormap
from matplotlib.markers import MarkerStyle
from matplotlib.path import Path

from nnlib.core.types import Array
from nnlib.labs.kit import colors
from nnlib.labs.kit.backdrop import Area
from nnlib.labs.kit.frames import Varying, over, varying
from nnlib.plots import style

ARROW_HEAD = [[0.25, 0.0], [-0.85, 0.45], [-0.85, -0.45]]


@dataclass(frozen=True)
class Layer:
    kind: str
    options: dict[str, Any]  # the same in every frame
    data: dict[str, Varying]


@dataclass(frozen=True)
class Pointer:
    """Where clicks or strokes are taken, and who hears of them."""

    area: Area
    callback: Callable[[Array, bool], object]
    pen: float = 0
    color: str = style.INK

    @property
    def description(self) -> dict[str, Any]:
        return {"box": self.area.box, "pen": self.pen, "color": self.color}


class Panel:
    def __init__(self, area: Area, layers: list[Layer], pointers: list[Pointer]) -> None:
        self.area, self._layers, self._pointers = area, layers, pointers

    def grid(self, size: int = 48) -> Array:
        """(size², 2) points that cover the panel. Their values, as (size, size), are a field."""
        x, y = (s.to_data(np.linspace(*s.ends, size)) for s in (self.area.x, self.area.y))
        return np.stack(np.meshgrid(x, y), axis=-1).reshape(-1, 2)

    def field(
        self,
        values: Any,
        *,
        limits: tuple[float, float] = (0.0, 1.0),
        cmap: Colormap = style.FIELD,
        boundary: float | None = None,
        hard: Any = False,
        extent: Any = None,
        magnify: "Panel | None" = None,
        smooth: bool = True,
        alpha: float = 1.0,
    ) -> None:
        """Colour (rows, columns) values, beneath the backdrop; row 0 is at the bottom.

        A line is drawn where they equal `boundary`, and `hard` gives each side one colour.
        `extent` is (x0, x1, y0, y1); (n, 4) of them place (n, rows, columns) small pictures,
        and the one under the mouse is also shown in the panel `magnify`.
        Without `smooth`, each value is a square cell.
        """
        low, high = limits
        level = (low + high) / 2 if boundary is None else boundary
        centre = 256 * (level - low) / (high - low)
        tiles = varying(values).with_dimensions(3).map(lambda array: array[..., None, :, :])
        look: dict[str, Any] = {
            "centre": centre,
            "boundary": boundary is not None,
            "smooth": smooth,
        }
        look["magnify"] = magnify.area.box if magnify else None
        palette = _either(hard, lambda step: colors.palette(cmap, centre if step else None))
        self._field(tiles, level, high - low, palette, extent, {**look, "alpha": alpha})

    def classes(self, probabilities: Any, *, hard: Any = False, extent: Any = None) -> None:
        """Colour (rows, columns, classes) by the likeliest class, with lines between classes."""
        tiles = varying(probabilities).with_dimensions(4).map(lambda p: np.moveaxis(p, -1, -3))
        count = tiles.frame_shape[1]
        look = {"centre": 0, "boundary": True, "smooth": True, "alpha": 1}
        self._field(
            tiles,
            1 / count,
            1 - 1 / count,
            _either(hard, partial(colors.class_palette, count)),
            extent,
            look,
        )

    def _field(
        self, tiles: Varying, level: float, span: float, palette: Varying, extent: Any, look: dict
    ) -> None:
        x, y = self.area.x, self.area.y
        edges = np.atleast_2d((*x.limits, *y.limits) if extent is None else extent)
        data, gain = colors.quantize(tiles.values, level, span)
        arrays = {
            "bytes": over(data, *tiles.sliders),
            "gain": over(gain, *tiles.sliders),
            "palette": palette,
            "extent": over(np.hstack([x.to_points(edges[:, :2]), y.to_points(edges[:, 2:])])),
        }
        options = {**look, "clip": self.area.box, "ink": style.INK, "width": 1.4}
        self._layers.append(Layer("field", options, arrays))

    def lines(
        self,
        x: Any,
        y: Any,
        *,
        color: Any = style.BLUE,
        width: Any = 2.2,
        alpha: Any = 1.0,
        dashed: Any = False,
        upto: Any = None,
        dot: bool = False,
        arrow: bool = False,
        clip: bool = True,
    ) -> None:
        """One line through (points,), or one for each row of (n, points). A NaN leaves a gap.

        `upto` is how many points show: a number, or a slider that reveals one at each step.
        `dot` or `arrow` marks the last point shown.
        """
        xs, ys = varying(x).with_dimensions(2), varying(y).with_dimensions(2)
        _, points = np.broadcast_shapes(xs.frame_shape, ys.frame_shape)
        if hasattr(upto, "ends"):
            upto = over(np.arange(1, points + 1), upto)
        options = {"points": points, "dot": dot, "arrow": ARROW_HEAD if arrow else None}
        data = {"x": xs, "y": ys, "color": color, "width": width, "alpha": alpha, "dashed": dashed}
        self._add("lines", clip, options, **data, upto=points if upto is None else upto)

    def markers(
        self,
        x: Any,
        y: Any,
        *,
        color: Any = style.INK,
        size: Any = 9.0,
        shape: Any = "o",
        edge: Any = style.PAPER,
        width: Any = 1.0,
        alpha: Any = 1.0,
        clip: bool = True,
    ) -> None:
        """(n,) points. `shape` is a filled matplotlib marker; `color="none"` leaves it hollow."""
        outlines = {name: _outline(name) for name in set(varying(shape).values.ravel().tolist())}
        data = {"color": color, "size": size, "shape": shape, "edge": edge, "width": width}
        self._add("markers", clip, {"outlines": outlines}, x=x, y=y, alpha=alpha, **data)

    def points(self, x: Any, y: Any, classes: Any, *, size: Any = 10.5, **options: Any) -> None:
        """Markers in the colour and shape of each point's class: 0, 1, …"""
        labels = classes if isinstance(classes, Varying) else over(np.ravel(classes))
        labels = labels.map(lambda values: values.astype(int))
        inks, shapes = np.array(style.COLORS), np.array(style.MARKERS)
        look: dict[str, Any] = {"color": labels.map(inks.take), "shape": labels.map(shapes.take)}
        self.markers(x, y, size=size, **(look | options))

    def rectangles(
        self,
        x0: Any,
        x1: Any,
        y0: Any,
        y1: Any,
        *,
        color: Any = style.BLUE,
        edge: Any = "none",
        width: Any = 1.0,
        alpha: Any = 1.0,
        clip: bool = True,
    ) -> None:
        """(n,) rectangles. Bars are `rectangles(x - 0.4, x + 0.4, 0, heights)`."""
        corners = {"x0": x0, "x1": x1, "y0": y0, "y1": y1}
        self._add(
            "rectangles", clip, {}, **corners, color=color, edge=edge, width=width, alpha=alpha
        )

    def text(
        self,
        x: Any,
        y: Any,
        text: Any,
        *,
        color: Any = style.INK,
        size: float = 11.0,
        ha: str = "center",
        va: str = "center",
        halo: bool = True,
        alpha: Any = 1.0,
    ) -> None:
        """(n,) plain labels, never clipped. A white `halo` keeps them readable over lines."""
        options = {
            "size": size,
            "leading": 1.25 * size,
            "ha": ha,
            "rise": {"top": 0, "center": 0.5, "bottom": 1}[va],
            "halo": style.PAPER if halo else None,
        }
        words = varying(text).map(lambda array: array.astype(str))
        self._add("text", False, options, x=x, y=y, text=words, color=color, alpha=alpha)

    def tips(self, x: Any, y: Any, text: Any, *, reach: float = 10.0) -> None:
        """(n,) tooltips, each shown while the mouse rests within `reach` points of its place."""
        self._add("tips", False, {"reach": reach}, x=x, y=y, text=text)

    def on_click(self, callback: Callable[[float, float], object]) -> None:
        """Call `callback(x, y)` on a click, then draw again."""
        self._pointers.append(Pointer(self.area, lambda points, _: callback(*points[0].tolist())))

    def on_stroke(
        self, callback: Callable[[Array, bool], object], *, pen: float = 14, color: str = style.INK
    ) -> None:
        """Call `callback(points, finished)` with a drag's (n, 2) points so far, then draw again.

        The browser inks the stroke at once, until the scene drawn after it has finished arrives.
        """
        self._pointers.append(Pointer(self.area, callback, pen, color))

    def _add(self, kind: str, clip: bool, options: dict[str, Any], **arguments: Any) -> None:
        data = {}
        for name, argument in arguments.items():
            value = varying(argument)
            if name in ("color", "edge"):
                value = value.map(colors.css_colors)
            elif name[0] in "xy":
                value = value.map(getattr(self.area, name[0]).to_points)
            elif name not in ("text", "shape"):
                value = value.map(lambda array: array.astype(float))
            data[name] = value.with_dimensions(2 if kind == "lines" and name in "xy" else 1)
        (items,) = np.broadcast_shapes(*(value.frame_shape[:1] for value in data.values()))
        box = self.area.box if clip else None
        self._layers.append(Layer(kind, {**options, "items": items, "clip": box}, data))


def _either(hard: Any, palette: Callable[[bool], Array]) -> Varying:
    """The palette for True or False, or both of them for a FrameToggle."""
    if isinstance(hard, bool):
        return over(palette(hard))
    return over([palette(False), palette(True)], hard)


@lru_cache
def _outline(shape: str) -> list[list[float]]:
    """The corners of a marker 1 across, with y downwards."""
    marker = MarkerStyle(shape)
    path = Path.unit_regular_polygon(40) if shape == "o" else marker.get_path()
    return (marker.get_transform().transform(path.vertices) * [1, -1]).round(3).tolist()
