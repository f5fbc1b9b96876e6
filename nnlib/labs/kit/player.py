"""The widgets with browser code of our own: the player, its Play buttons and a file button."""

from pathlib import Path

from anywidget import AnyWidget
from traitlets import Bytes, Dict, Int, List, Unicode


def _read(*names: str) -> str:
    return "\n".join((Path(__file__).parent / name).read_text("utf-8") for name in names)


class Player(AnyWidget):
    """Shows one frame of a packed scene. Sliders reach `index_N` by jslink, not by the kernel."""

    # anywidget loads a single module, so the parts are joined here.
    _esm = _read("unpack.js", "field.js", "shapes.js", "words.js", "screen.js", "player.js")
    _css = _read("player.css")

    backdrop = Bytes().tag(sync=True)
    scene = Bytes().tag(sync=True)
    # The slider that has a scene for each of its places, or -1; and those scenes. The list is
    # changed in place: each scene is sent once, as `scene`, and a reloaded page gets them all.
    film = Int(-1).tag(sync=True)
    scenes: List[bytes] = List().tag(sync=True)
    alt = Unicode().tag(sync=True)
    index_0 = Int(0).tag(sync=True, echo_update=False)
    index_1 = Int(0).tag(sync=True, echo_update=False)
    index_2 = Int(0).tag(sync=True, echo_update=False)
    index_3 = Int(0).tag(sync=True, echo_update=False)
    index_4 = Int(0).tag(sync=True, echo_update=False)
    index_5 = Int(0).tag(sync=True, echo_update=False)


class Transport(AnyWidget):
    """Steps or plays `index` from 0 to `last`, a frame every `interval` milliseconds."""

    _esm = _read("transport.js")

    index = Int(0).tag(sync=True, echo_update=False)
    last = Int(0).tag(sync=True)
    interval = Int(50).tag(sync=True)
    labels = Dict().tag(sync=True)


class FileButton(AnyWidget):
    """Sends the chosen file's name and size, with its content if that is at most `most_bytes`."""

    _esm = _read("upload.js")

    description = Unicode().tag(sync=True)
    accept = Unicode().tag(sync=True)
    most_bytes = Int().tag(sync=True)
