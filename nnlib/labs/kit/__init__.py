"""What labs are built from. docs/writing-labs.md shows how."""

from nnlib.labs.kit.backdrop import backdrop
from nnlib.labs.kit.colors import shade
from nnlib.labs.kit.controls import (
    Button,
    Choice,
    Control,
    FrameChoice,
    FrameSlider,
    FrameToggle,
    Group,
    Number,
    Slider,
    Toggle,
)
from nnlib.labs.kit.frames import over
from nnlib.labs.kit.lab import Lab
from nnlib.labs.kit.panel import Panel
from nnlib.labs.kit.scene import Scene
from nnlib.labs.kit.upload import Upload

__all__ = [
    "Button",
    "Choice",
    "Control",
    "FrameChoice",
    "FrameSlider",
    "FrameToggle",
    "Group",
    "Lab",
    "Number",
    "Panel",
    "Scene",
    "Slider",
    "Toggle",
    "Upload",
    "backdrop",
    "over",
    "shade",
]
