from ast import literal_eval

import pytest
from PIL import Image
from playwright.sync_api import expect

SLOW = 60_000  # ms, for a busy machine


@pytest.fixture(scope="module")
def opened(lab):
    with lab.run("play = labs.playground(); play", language="en", height=1200) as notebook:
        yield notebook
        assert notebook.script_errors == []


@pytest.fixture
def notebook(opened):
    opened.run_cell(1)
    return opened


def press(notebook, name):
    notebook.page.locator(".nnlib-lab").get_by_role("button", name=name, exact=True).click()


def upload(page, path):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Upload a table").click()
    chooser.value.set_files(path)


def test_it_trains_until_paused_and_scrubs_back_with_a_busy_kernel(notebook):
    canvas, epoch = notebook.canvases.first, notebook.page.locator(".widget-readout")
    notebook.page.get_by_role("button", name="Train").press("Enter")
    notebook.page.wait_for_function(
        "Number(document.querySelector('.widget-readout').textContent) > 30"
    )
    notebook.page.get_by_label("Rate").select_option("0.1")
    press(notebook, "Pause")
    expect(notebook.page.get_by_role("button", name="Train")).to_be_visible(timeout=SLOW)
    notebook.settle()
    expect(epoch).to_have_text(notebook.evaluate("play.moments[-1].epoch"))
    with notebook.busy_kernel():
        for act in (
            notebook.page.get_by_label("Test points").click,
            notebook.page.get_by_label("Hard boundary").click,
            lambda: notebook.drag(notebook.sliders.first, 0),
        ):
            before = notebook.pixels(canvas)
            act()
            notebook.wait_for_change(canvas, before)
        expect(epoch).to_have_text("0")


def test_a_hand_on_the_slider_pauses_training(notebook):
    page, slider = notebook.page, notebook.sliders.first
    press(notebook, "Train")
    page.wait_for_function("Number(document.querySelector('.widget-readout').textContent) > 30")
    track = slider.bounding_box()
    page.mouse.move(track["x"] + track["width"], track["y"] + track["height"] / 2)
    page.mouse.down()
    page.mouse.move(track["x"] + track["width"] / 2, track["y"], steps=8)
    expect(page.get_by_role("button", name="Train")).to_be_visible(timeout=SLOW)
    page.mouse.move(track["x"], track["y"], steps=8)
    page.mouse.up()
    notebook.settle()
    assert notebook.evaluate("play.now.epoch, play.moments[-1].epoch > 30") == "(0, True)"


def test_a_change_of_network_starts_again_and_a_click_adds_a_point(notebook):
    canvas = notebook.canvases.first
    press(notebook, "Step")
    expect(notebook.page.locator(".widget-readout")).to_have_text("1", timeout=SLOW)
    notebook.page.get_by_label("Layers").select_option("3")
    expect(notebook.page.get_by_label("Layer 3")).to_be_visible(timeout=SLOW)
    expect(notebook.page.locator(".widget-readout")).to_have_text("0")
    canvas.click(position={"x": 815, "y": 170})
    notebook.settle()
    assert literal_eval(notebook.evaluate("play.network.layers")) == [2, 4, 2, 4, 1]
    (point,) = literal_eval(notebook.evaluate("play.settings.points"))
    assert point == pytest.approx((0, 0, 0), abs=0.2)


def test_a_unit_under_the_mouse_is_shown_large(notebook):
    canvas = notebook.canvases.first
    before = notebook.pixels(canvas)
    canvas.hover(position={"x": 82, "y": 176})
    after = notebook.wait_for_change(canvas, before)
    (red, _, blue), (far_red, _, far_blue) = after[45, 690], after[45, 940]
    assert blue > red and far_red > far_blue  # x₁, from negative to positive


def test_a_table_goes_in_and_a_gif_comes_out(notebook, tmp_path):
    page = notebook.page
    rows = [f"{n};{n * 7 % 11},5;{'甲乙'[n % 2]}" for n in range(30)]
    (tmp_path / "表.csv").write_bytes("\n".join(["长;宽;类", *rows]).encode("gbk"))
    (tmp_path / "huge.csv").write_bytes(b"1,2,3\n" * 2_000_000)
    upload(page, tmp_path / "huge.csv")
    expect(page.locator(".nnlib-error")).to_contain_text("huge.csv is 12.0 MB", timeout=SLOW)
    upload(page, tmp_path / "表.csv")
    expect(page.locator(".nnlib-lab")).to_contain_text("30 samples", timeout=SLOW)
    press(notebook, "Step")
    press(notebook, "GIF")
    with page.expect_download() as download:
        page.get_by_role("link", name="playground.gif").click()
    with Image.open(download.value.path()) as animation:
        assert animation.n_frames == 2
