"""The lab kit in real JupyterLab."""

import base64
from ast import literal_eval
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

ROOT = Path(__file__).parents[2]
IMPORT = f"import sys; sys.path.append({str(ROOT)!r}); from tests.labs.sampler import *"


@pytest.fixture(scope="module")
def opened(lab):
    cells = (IMPORT, "one = Sampler(); one", "Sampler()")
    with lab.run(*cells, language="en", scale=2, height=1400) as notebook:
        yield notebook
        assert notebook.script_errors == []


@pytest.fixture
def notebook(opened):
    opened.run_cell(2)
    expect(note(opened)).to_have_text("<i>step 10</i>")
    return opened


def note(notebook):
    return notebook.page.locator(".nnlib-note").first


def on_screen(notebook, panel, x, y):
    area = f"one.scene[{panel!r}].area"
    points = notebook.evaluate(f"float({area}.x.to_points({x})), float({area}.y.to_points({y}))")
    box = notebook.canvases.first.bounding_box()
    return np.array([box["x"], box["y"]]) + np.array(literal_eval(points)) * 100 / 72


def test_the_browser_and_python_draw_the_same_picture(notebook):
    notebook.evaluate("one.image().save('frame.png')")
    encoded = notebook.canvases.first.evaluate("canvas => canvas.toDataURL()").split(",")[1]
    seen = Image.open(BytesIO(base64.b64decode(encoded))).convert("RGB")
    drawn = Image.open(
        literal_eval(notebook.evaluate("__import__('os').path.abspath('frame.png')"))
    )
    assert seen.size == drawn.size
    difference = np.abs(np.asarray(seen, float) - np.asarray(drawn)).max(axis=-1)
    assert difference.mean() < 1
    assert (difference > 100).mean() < 0.001  # the label is in another font


def test_sliders_keys_and_play_need_no_kernel(notebook):
    page, canvas = notebook.page, notebook.canvases.first
    with notebook.busy_kernel():
        before = notebook.pixels(canvas)
        notebook.slider("radius").locator(".noUi-handle").press("ArrowRight")
        notebook.wait_for_change(canvas, before)
        expect(page.locator(".widget-readout").first).to_have_text("0.75")
        page.get_by_label("Play", exact=True).first.click()
        expect(note(notebook)).to_have_text("<i>step 19</i>")
        page.get_by_label("Step back").first.click()
        expect(note(notebook)).to_have_text("<i>step 18</i>")


def test_the_picture_follows_a_held_handle_and_the_kernel_hears_where_it_is_let_go(notebook):
    page, slider = notebook.page, notebook.slider("time")
    track = slider.bounding_box()
    slider.locator(".noUi-handle").hover()
    page.mouse.down()
    for step in (3, 19, 0, 7):
        page.mouse.move(track["x"] + track["width"] * step / 19, track["y"])
        expect(note(notebook)).to_have_text(f"<i>step {step}</i>")
    assert notebook.evaluate("one.time.value") == "10"
    expect(page.locator(".nnlib-note").nth(1)).to_have_text("<i>step 10</i>")
    page.mouse.up()
    notebook.settle()
    assert notebook.evaluate("one.time.value") == "7"
    notebook.evaluate("setattr(one.time, 'value', 10)")
    expect(note(notebook)).to_have_text("<i>step 10</i>")


def test_a_lab_prepares_once_after_its_cell_unless_it_is_closed(lab):
    making = "kept, closed = Sampler(), Sampler(); closed.close(); early = kept.prepared"
    with lab.run(IMPORT, making, "pass") as notebook:
        assert notebook.evaluate("early, kept.prepared") == "(0, 1)"


def test_clicks_and_strokes_arrive_in_data_coordinates(notebook):
    mouse = notebook.page.mouse
    mouse.click(*on_screen(notebook, "curve", 12, 0.02))
    mouse.move(*on_screen(notebook, "plane", 0, 0))
    expect(notebook.canvases.first).to_have_attribute("title", "origin")
    end = on_screen(notebook, "plane", 0.5, -0.7)
    before = notebook.pixels(notebook.canvases.first)
    mouse.down()
    mouse.move(*end, steps=4)
    notebook.wait_for_change(notebook.canvases.first, before)
    mouse.up()
    notebook.settle()
    assert literal_eval(notebook.evaluate("one.clicks[0]")) == pytest.approx((12, 0.02), rel=0.05)
    last = literal_eval(notebook.evaluate("one.strokes[0][-1].tolist()"))
    assert last == pytest.approx([0.5, -0.7], abs=0.02)


def test_a_film_streams_and_can_be_scrubbed_after_a_reload(lab):
    with lab.run(IMPORT, "film = Counter(); film.count_to(12); film", language="en") as notebook:
        page = notebook.page
        expect(note(notebook)).to_have_text("count 12", timeout=60_000)
        with notebook.busy_kernel():
            page.get_by_label("Step back").click()
            page.get_by_label("loud").click()
            expect(note(notebook)).to_have_text("COUNT 11")
        notebook.settle()
        page.evaluate("window.jupyterapp.commands.execute('docmanager:save').then(() => {})")
        notebook.load(page.url)
        expect(note(notebook)).to_have_text("COUNT 11", timeout=60_000)
        notebook.drag(notebook.slider("time"), 0.25)
        expect(note(notebook)).to_have_text("COUNT 3")


def test_a_menu_keeps_the_arrow_keys_from_jupyterlab(notebook):
    notebook.page.get_by_label("preset").first.press("ArrowDown")
    expect(notebook.page.get_by_label("hard").first).to_be_checked()


def test_an_error_in_a_callback_is_shown(notebook):
    notebook.page.get_by_role("button", name="fail").first.click()
    expect(notebook.page.locator(".nnlib-error")).to_contain_text("KeyError: '<b>key</b>'")


def test_running_a_cell_again_closes_its_old_lab_and_no_other(notebook):
    count = "len(__import__('ipywidgets').widgets.widget._instances)"
    before = notebook.evaluate(count)
    notebook.run_cell(2)
    assert notebook.evaluate(count) == before
    other = notebook.canvases.nth(1)
    pixels = notebook.pixels(other)
    notebook.page.get_by_label("hard").nth(1).click()
    notebook.wait_for_change(other, pixels)
