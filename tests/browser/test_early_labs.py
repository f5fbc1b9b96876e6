"""The labs of lessons 01 to 03 in real JupyterLab."""

import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize(
    ("name", "label", "to", "button", "expression", "expected"),
    [
        ("neuron", "w₂", 0.75, "XOR", "shown.numbers['z'].tolist()", "[-0.25, 0.75, 0.75, 1.75]"),
        ("two_layers", "v₂", 0.25, None, "shown.numbers['a'].tolist()", "[0, 1, 1, 0]"),
        ("tangent", "z", 1, "ReLU", "float(shown.numbers['a'])", "5.0"),
        ("spread", "Weight range", 1, "ReLU", "str(shown.numbers['verdict'])", "'exploding'"),
    ],
)
def test_the_controls_redraw_the_lab(lab, name, label, to, button, expression, expected):
    with lab.run(f"from nnlib import labs; shown = labs.{name}(); shown", language="en") as page:
        canvas = page.canvases.first
        expect(canvas).to_be_visible()
        before = page.pixels(canvas)
        page.drag(page.slider(label), to)
        page.wait_for_change(canvas, before)
        page.settle()
        if button:
            before = page.pixels(canvas)
            page.page.get_by_role("button", name=button, exact=True).click()
            page.wait_for_change(canvas, before)
        assert page.evaluate(expression) == expected
        assert page.errors() == page.script_errors == []


def test_the_neurons_target_needs_no_kernel(lab):
    with lab.run("shown = labs.neuron(); shown", language="en") as page:
        canvas = page.canvases.first
        with page.busy_kernel():
            before = page.pixels(canvas)
            page.page.get_by_role("button", name="XOR", exact=True).click()
            page.wait_for_change(canvas, before)
        assert page.evaluate("shown.gate.value, int(shown.numbers['right'])") == "('XOR', 2)"
