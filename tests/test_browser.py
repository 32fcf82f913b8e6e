"""The lessons in real JupyterLab."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from helpers.paths import NOTEBOOKS
from tools import lab
from tools.lessons import LESSONS, read, short_name

pytestmark = pytest.mark.browser
expect.set_options(timeout=60_000)
SHAPES = """e => [...e.querySelectorAll('.explorer-frame svg :is(path, use, image)')]
    .map(shape => ['d', 'x', 'y', 'href'].map(name => shape.getAttribute(name))).join()"""
WITHOUT_CODE = """cells => cells.map(cell => {
    const copy = cell.cloneNode(true);
    copy.querySelectorAll('code').forEach(code => code.remove());
    return copy.textContent;
})"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return shutil.copytree(NOTEBOOKS, tmp_path_factory.mktemp("lab") / "lessons")


@pytest.fixture(scope="module")
def server(folder, browser):
    with lab.serve(folder) as server:
        yield server


@pytest.fixture
def ran(browser, server, folder, request):
    """Write these cells to a notebook, open it and run it."""

    def run(*cells, **options):
        name = f"{request.node.name}.ipynb"
        lab.write_notebook(folder / name, *cells)
        opening = lab.opened(browser, server, name, **options)
        page = opening.__enter__()
        request.addfinalizer(lambda: opening.__exit__(None, None, None))
        lab.run_all(page)
        return page

    return run


def drag(page, explorer):
    """Drag the first slider to its far end, and wait for a new picture. Returns the heights seen on the way."""
    before, handle = explorer.evaluate(SHAPES), explorer.locator(".noUi-handle").first
    handle.hover()
    grip, track = handle.bounding_box(), explorer.locator(".noUi-base").first.bounding_box()
    end = track["x"] + (track["width"] if grip["x"] < track["x"] + track["width"] / 2 else 0)
    heights = {explorer.bounding_box()["height"]}
    page.mouse.down()
    for part in (0.3, 0.6, 1):
        page.mouse.move(grip["x"] + part * (end - grip["x"]), grip["y"] + grip["height"] / 2)
        heights.add(explorer.bounding_box()["height"])
    page.mouse.up()
    page.wait_for_function(f"([e, before]) => ({SHAPES})(e) != before", arg=[explorer.element_handle(), before])
    return heights | {explorer.bounding_box()["height"]}


@pytest.mark.parametrize("path", LESSONS, ids=short_name)
def test_run_all_and_drag(path, browser, server):
    stored = [out.data for cell in read(path).cells for out in cell.get("outputs", []) if "data" in out]
    with lab.opened(browser, server, f"{short_name(path)}.ipynb") as page:
        expect(page.locator(".jp-OutputArea img[alt][src^=data]")).to_have_count(
            sum("<img" in d.get("text/html", "") for d in stored)
        )
        lab.run_all(page)
        expect(page.locator(".explorer")).to_have_count(
            sum("</p>" in d.get("text/html", "") and "image/png" in d for d in stored)
        )
        expect(page.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)
        expect(page.locator("mjx-container").first).to_be_attached()
        expect(page.locator("mjx-merror")).to_have_count(0)
        prose = "".join(page.locator(".jp-RenderedMarkdown").evaluate_all(WITHOUT_CODE))
        assert not re.search(r"\$|\*\*", prose), "maths or emphasis was left as typed"
        outputs = page.locator(".jp-OutputArea-child").count()
        for explorer in page.locator(".explorer").all():
            assert len(drag(page, explorer)) == 1
        assert page.locator(".jp-OutputArea-child").count() == outputs


DESCENT = """from helpers import ask, datasets
from helpers.figures.descent import descent_explorer
from helpers.models import gradient
X, y = datasets.adelie_penguins()"""


def test_an_error_in_the_learner_s_function_shows_in_the_explorer(ran):
    faulty = "def mine(w, b, X, y):\n    assert abs(w).max() < 20, '<b>too far</b>'\n    return gradient(w, b, X, y)"
    page = ran(DESCENT, faulty, "descent_explorer(X, y, gradient=mine)")
    height = page.locator(".explorer").bounding_box()["height"]
    page.locator(".noUi-handle").first.press("End")
    expect(page.locator(".explorer-readout")).to_contain_text("AssertionError: <b>too far</b>")
    expect(page.locator(".explorer-readout")).to_contain_text("In mine, line 2: assert abs(w).max()")
    assert page.locator(".explorer").bounding_box()["height"] == height
    page.get_by_role("button", name="Reset").click()
    expect(page.locator(".explorer-readout")).to_contain_text("It converges")


def test_play_replays_the_run_and_a_question_answers(ran):
    page = ran(DESCENT, "descent_explorer(X, y)", "ask('huge_rate')")
    page.locator(".widget-play button").first.click()
    expect(page.locator(".explorer-readout")).not_to_contain_text("Step 60:")
    expect(page.locator(".explorer-readout")).to_contain_text("Step 60:")
    page.locator(".question button").nth(1).click()
    expect(page.locator(".question")).to_contain_text("✓ Yes.")


def test_a_narrow_window_cuts_nothing_off(ran):
    page = ran(DESCENT, "descent_explorer(X, y)", width=520)
    explorer = page.locator(".explorer")
    expect(explorer.locator("label").first).to_have_attribute("title", "learning rate η")
    below, frame, above = (layer.bounding_box() for layer in explorer.locator("img, .explorer-frame svg").all())
    assert frame == pytest.approx(below, abs=1) and above == below
    assert below["x"] + below["width"] <= 520
    assert explorer.evaluate(
        "e => [e, ...e.querySelectorAll('.widget-box')].every(b => b.scrollWidth <= b.clientWidth)"
    )


def test_only_the_editor_in_use_animates_its_cursor(ran):
    page = ran(DESCENT, "descent_explorer(X, y)")
    expect(page.locator(".explorer")).to_be_visible()
    page.locator(".jp-Cell .cm-content").first.click()
    page.keyboard.press("ArrowDown")
    cursor = page.locator(".jp-Cell .cm-cursorLayer").first
    expect(cursor).to_have_css("animation-name", re.compile("cm-blink"))
    page.locator(".noUi-handle").first.focus()
    expect(cursor).to_have_css("animation-name", "none")
