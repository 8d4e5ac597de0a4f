"""Time a slider move in every explorer, beside `interact` with a new two-panel pyplot figure.

    python benchmarks/explorers.py [-k NAME] [--browser]

Kernel times are CPU times in a real Jupyter kernel, from the new value to the sent picture. Each
slider of a newly opened explorer goes to stops spread over its range, none of them twice. Browser
times run from an arrow key to the decoded picture, in JupyterLab in Chromium.
"""

import argparse
import json
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import numpy as np

from bootlab import explore

MOVES = 7
TARGETS = {"median": 8, "slowest": 2}
BASELINE = """
import ipywidgets, matplotlib.pyplot as plt, numpy as np

@ipywidgets.interact(n=(10, 200))
def baseline(n=30):
    rng = np.random.default_rng(0)
    x = rng.exponential(size=n)
    figure, (left, right) = plt.subplots(1, 2, figsize=(8.4, 3.2))
    left.hist(x, bins=20)
    right.hist(rng.choice(x, (1000, n)).mean(axis=1), bins=40)
    left.set(title="Sample", xlabel="value", ylabel="count")
    right.set(title="Bootstrap", xlabel="mean", ylabel="count")
    plt.show()
"""
KEY_TO_PICTURE = """async (box, key) => {
    const picture = () => box.querySelector("img");
    const before = picture().src, start = performance.now();
    box.querySelector(".noUi-handle").dispatchEvent(new KeyboardEvent("keydown", {key}));
    while (!picture() || picture().src === before) {
        if (performance.now() - start > 5000) return null;
        await new Promise(resolve => setTimeout(resolve, 1));
    }
    await picture().decode();
    return performance.now() - start;
}"""


def milliseconds(action, *arguments):
    start = time.process_time()
    action(*arguments)
    return 1000 * (time.process_time() - start)


def measure(name, baseline_slider):
    """Time one explorer, and the baseline just before it. This runs in the kernel."""
    moves = [baseline_slider.value + step for step in (1, 2, 3)]
    baseline = [milliseconds(setattr, baseline_slider, "value", value) for value in moves]
    first = getattr(explore, name)()
    sliders = {key: c for key, c in first.controls.items() if c.kind == "slider"}
    times, backgrounds = {}, 0
    if not sliders:
        times["button"] = [milliseconds(first.new_sample) for _ in range(MOVES)]
    first.close()
    for key, control in sliders.items():
        explorer = getattr(explore, name)()
        backgrounds -= explorer.backgrounds_drawn
        stops = [stop for stop in control.options if stop != control.value]
        times[key] = []
        for i in np.unique(np.linspace(0, len(stops) - 1, MOVES).round().astype(int)):
            times[key].append(milliseconds(setattr, explorer.widgets[key], "value", stops[i]))
            if explorer.error is not None:
                raise explorer.error
        backgrounds += explorer.backgrounds_drawn
        explorer.close()
    return {"baseline": baseline, "times": times, "backgrounds": backgrounds}


def in_kernel(names):
    """Return `measure`'s figures for each name."""
    import nbformat
    from nbclient import NotebookClient

    setup = f"import json, runpy; measure = runpy.run_path({str(Path(__file__).resolve())!r})"
    calls = [
        f"figures[{name!r}] = measure({name!r}, baseline.widget.children[0])" for name in names
    ]
    sources = [BASELINE, setup + "['measure']; figures = {}", *calls, "print(json.dumps(figures))"]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    NotebookClient(notebook, kernel_name="python3").execute()
    return json.loads("".join(output.text for output in notebook.cells[-1].outputs))


def in_browser(names):
    """Return the median time of a step of the first slider, for the baseline and each name."""
    import nbformat

    sys.path.append(str(Path(__file__).resolve().parents[1] / "tests"))
    from browser_lab import chromium, open_notebook, serve

    sources = [BASELINE, *(f"from bootlab import explore\nexplore.{name}()" for name in names)]
    figures = {}
    with tempfile.TemporaryDirectory() as folder, serve() as server, chromium() as browser:
        path = Path(folder, "timing.ipynb")
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        cells = list(map(nbformat.v4.new_code_cell, sources))
        nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), path)
        with open_notebook(browser, server, server.add(path)) as notebook:
            notebook.run_all()
            boxes = notebook.panel.locator(".jp-CodeCell .jp-Cell-outputArea").all()
            for name, box in zip(["interact", *names], boxes, strict=False):
                if times := step_first_slider(box):
                    figures[name] = median(times)
    return figures


def step_first_slider(box):
    if not box.locator(".noUi-handle").count():
        return []
    box.scroll_into_view_if_needed()
    handle = box.locator(".noUi-handle").first
    low, now, high = (float(handle.get_attribute(f"aria-value{x}")) for x in ("min", "now", "max"))
    key, room = ("ArrowRight", high - now) if high - now >= now - low else ("ArrowLeft", now - low)
    times = []
    for _ in range(min(MOVES, int(room))):
        box.page.wait_for_timeout(300)
        times.append(box.evaluate(KEY_TO_PICTURE, key))
    return [taken for taken in times if taken is not None]


def report(kernel, browser):
    """Print the table, and return whether the targets are met."""
    baseline = median(taken for figures in kernel.values() for taken in figures["baseline"])

    def row(name, rest):
        print(f"{name:24}{rest:68}" + (f"{browser[name]:7.0f}" if name in browser else ""))

    heading = f"{'median':>7}{'ratio':>7}{'worst':>7}  {'slowest slider':26}new backgrounds"
    row("milliseconds", f"{heading:68}" + "browser" * bool(browser))
    row("interact", f"{baseline:7.1f}")
    ratios = []
    for name, figures in kernel.items():
        times = figures["times"]
        moves = [taken for slider in times.values() for taken in slider]
        key = max(times, key=lambda key: median(times[key]))
        ratios.append(baseline / median(moves))
        slowest = f"{key} {median(times[key]):.1f}"
        row(
            name,
            f"{median(moves):7.1f}{ratios[-1]:7.1f}{max(moves):7.0f}  {slowest:26}"
            f"{figures['backgrounds']} in {len(moves)} moves",
        )
    reached = {"median": median(ratios), "slowest": min(ratios)}
    for which, target in TARGETS.items():
        print(f"The {which} explorer is {reached[which]:.1f} times faster (target {target}).")
    return all(reached[which] >= target for which, target in TARGETS.items())


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("-k", default="", metavar="NAME", help="only names that contain this")
    parser.add_argument("--browser", action="store_true", help="also time them in Chromium")
    arguments = parser.parse_args()
    names = [name for name in explore.__all__ if arguments.k in name]
    if not names:
        parser.error(f"no explorer's name contains {arguments.k!r}")
    met = report(in_kernel(names), in_browser(names) if arguments.browser else {})
    sys.exit(0 if met or arguments.k else 1)


if __name__ == "__main__":
    main()
