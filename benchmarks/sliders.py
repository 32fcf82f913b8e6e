"""Key press to picture in JupyterLab: python -m benchmarks.sliders [race | 03 ...]"""

import contextlib
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import Locator, Page

from helpers.paths import NOTEBOOKS
from tools import lab
from tools.lessons import ENGLISH, matching, run

from .rows import Row, at_least, at_most, show
from .stopwatch import drag_lag_ms, key_press_ms

PEERS = ("bqplot", "plotly", "ipympl")
PRESSES = 25  # for each slider; waiting for the screen adds up to 17 ms of chance to every one
# A Run All that starts before this, within a second of opening, leaves JupyterLab polling for 1,000 frames.
ALL_CELLS_DRAWN = "jupyterapp.shell.currentWidget.content.widgets.every(cell => !cell.isPlaceholder())"
Opener = Callable[[str], contextlib.AbstractContextManager[Page]]


@contextlib.contextmanager
def jupyterlab() -> Iterator[Opener]:
    """A function that opens and runs a lesson, given its file name, or a scene, given its name."""
    with (
        tempfile.TemporaryDirectory() as folder,
        lab.chromium() as browser,
        lab.serve(Path(folder), whole_page=False) as server,
    ):
        shutil.copytree(NOTEBOOKS, folder, dirs_exist_ok=True)
        shutil.copy(Path(__file__).with_name("scenes.py"), folder)

        @contextlib.contextmanager
        def ran(name: str) -> Iterator[Page]:
            if not name.endswith(".ipynb"):
                lab.write_notebook(Path(folder, f"{name}.ipynb"), f"import scenes\nscenes.{name}()")
            with lab.opened(browser, server, name.removesuffix(".ipynb") + ".ipynb") as page:
                page.wait_for_function(ALL_CELLS_DRAWN)
                lab.run_all(page)
                page.wait_for_timeout(2000)
                yield page

        yield ran


def scene_ms(ran: Opener, name: str) -> list[float]:
    with ran(name) as page:
        quiet = 60 if name in ("round_trip", "explorer") else 200  # the others may draw a frame in several parts
        return key_press_ms(page, *_output_and_handle(page), 58, quiet=quiet)[2:]


def _output_and_handle(page: Page) -> tuple[Locator, Locator]:
    return page.locator(".jp-Cell-outputArea:has(.noUi-handle)").last, page.locator(".noUi-handle").last


def race(ran: Opener, bare: float) -> list[Row]:
    ours = median(scene_ms(ran, "explorer") + scene_ms(ran, "explorer"))
    others = {name: median(scene_ms(ran, name)) for name in (*PEERS, "interact")}
    return [
        at_most("one scene, against a bare round trip", ours, bare, "ms", 1.5),
        *(at_least(f"against {name}", ours, ms, "ms", 2 if name in PEERS else 5) for name, ms in others.items()),
    ]


def checked_drag_ms(page: Page, explorer: Locator, handle: Locator) -> float:
    """A drag's lag, after making sure that it ended on the frame that belongs to the slider's position."""
    lag = drag_lag_ms(page, explorer, handle)
    ended = explorer.locator(".explorer-readout").inner_text()
    for key in ("ArrowLeft", "ArrowRight"):
        handle.press(key)
        lab.settle(page)
    return lag if explorer.locator(".explorer-readout").inner_text() == ended else float("inf")


def lesson_sliders(ran: Opener, path: Path) -> list[dict[str, Any]]:
    """A slider with few stops runs out of new values, so the lesson is run afresh until each has had its presses."""
    sliders: list[dict[str, Any]] = []
    for number, twin in enumerate(run(path).explorers):
        controls = [item for item in twin.controls.items() if "Slider" in type(item[1]).__name__]
        for place, (name, control) in enumerate(controls):
            slider: dict[str, Any] = {
                "what": f"{path.name[:2]} explorer {number + 1}, {name}",
                "slow": name in twin.slow,
                "lag": None,
            }
            # One drag an explorer, on a slider with positions enough for a second's drag.
            dragged = place == 0 and not slider["slow"] and not hasattr(control, "options")
            sliders.append(slider | {"at": (number, place), "dragged": dragged, "times": []})
    with ran(path.name) as page:
        while waiting := [s for s in sliders if len(s["times"]) < (1 if s["slow"] else PRESSES)]:
            if any(slider["times"] for slider in sliders):
                lab.run_all(page)
                page.wait_for_timeout(1000)
            for slider in waiting:
                explorer = page.locator(".explorer").nth(slider["at"][0])
                handle = explorer.locator(".noUi-handle").nth(slider["at"][1])
                slider["times"] += key_press_ms(page, explorer, handle, PRESSES - len(slider["times"]))
                if slider["dragged"] and not slider["lag"]:
                    slider["lag"] = checked_drag_ms(page, explorer, handle)
                explorer.get_by_role("button", name="Reset").click()
                lab.settle(page)
    return [slider | {"ms": median(slider["times"])} for slider in sliders]


def summary(sliders: list[dict[str, Any]], bare: float, bare_lag: float) -> list[Row]:
    quick = sorted((slider for slider in sliders if not slider["slow"]), key=lambda slider: -slider["ms"])
    drags = sorted((slider for slider in sliders if slider["lag"]), key=lambda slider: -slider["lag"])
    rows = [
        at_most(f"median of {len(quick)} sliders", median(slider["ms"] for slider in quick), bare, "ms", 1.5),
        at_most(f"worst: {quick[0]['what']}", quick[0]["ms"], bare, "ms", 2),
        *(at_most(slider["what"], slider["ms"], bare, "ms", 2) for slider in quick[1:] if slider["ms"] > 2 * bare),
        *(at_most(f"retrains: {s['what']}", s["ms"], bare, "ms", 2) for s in sliders if s["slow"]),
    ]
    if not drags:  # lesson 06 has no slider that is dragged
        return rows
    return [
        *rows,
        at_most(f"lag after a drag, median of {len(drags)}", median(s["lag"] for s in drags), bare_lag, "ms", 2),
        at_most(f"lag after a drag, worst: {drags[0]['what']}", drags[0]["lag"], bare_lag, "ms", 2),
    ]


def measure(only: list[str] | None = None) -> list[Row]:
    with jupyterlab() as ran:
        presses, sliders = scene_ms(ran, "round_trip"), []
        for number, path in enumerate(matching(only or [], ENGLISH), 1):
            sliders += lesson_sliders(ran, path)
            presses += scene_ms(ran, "round_trip") if number % 3 == 0 else []  # the reference spans the whole run
        with ran("round_trip") as page:
            bare_lag = median(drag_lag_ms(page, *_output_and_handle(page)) for drag in range(7))
        rows = race(ran, median(presses)) if not only or "race" in only else []
    return rows + (summary(sliders, median(presses), bare_lag) if sliders else [])


if __name__ == "__main__":
    show(measure(sys.argv[1:]))
