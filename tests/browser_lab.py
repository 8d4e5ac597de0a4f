"""Drive JupyterLab in Chromium, as a student would.

    with serve() as server, chromium() as browser, open_notebook(browser, server, name) as notebook:
        notebook.run_all()
        assert notebook.errors() == []
        explorer = notebook.explorers()[0]
        explorer.move_control()
        explorer.screenshot("explorer.png")

``name`` is a path inside the served copy of the course; ``server.add(path)`` puts any other
notebook there. Under pytest, the fixtures ``lab_server`` and ``chromium_browser`` are ready made.
"""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.parse
import urllib.request
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Error as PlaywrightError
from playwright.sync_api import expect, sync_playwright

LAPTOP = {"width": 1366, "height": 768}
PATIENCE = 180  # seconds; generous, because a loaded machine is not a failure
BOOTLAB_LAB = (sys.executable, "-m", "bootlab", "lab")
TEST_OPTIONS = (
    "--no-browser",
    "--allow-root",
    "--LabApp.expose_app_in_browser=True",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
)
TEST_SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "notebook-extension/tracker": {"windowingMode": "none"},  # keep every cell in the page
}
PANEL = ".jp-NotebookPanel:not(.lm-mod-hidden)"
SCROLLER = f"{PANEL} .jp-WindowedPanel-outer"
FAILURES = (
    ".jupyter-widgets-error-widget, .bootlab [role=alert], "
    "mjx-merror, mjx-mtext[style*='color: red']"  # MathJax shows an unknown command in red
)
KERNEL_IS_IDLE = """() => {
    const kernel = window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel;
    return kernel?.status === "idle" && kernel.connectionStatus === "connected";
}"""


class NoBrowser(RuntimeError):
    """Neither Chromium nor Chrome could be started."""


@dataclass
class Server:
    """A running JupyterLab: its address, its token, the folder it serves and its log file."""

    url: str
    token: str
    folder: Path
    log: Path

    def link(self, path):
        """Return the address of ``path``, with the token."""
        return f"{self.url}{urllib.parse.quote(path)}?token={self.token}"

    def request(self, path, method="GET"):
        """Call Jupyter's REST interface and return its answer."""
        headers = {"Authorization": f"token {self.token}"}
        request = urllib.request.Request(self.link(path), headers=headers, method=method)
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(request, timeout=PATIENCE) as response:
            return json.loads(response.read() or "null")

    def add(self, notebook):
        """Copy a notebook into the served folder and return the name to open it by."""
        return Path(shutil.copy(notebook, self.folder)).name


def private_environment(home):
    """Return environment variables that keep Jupyter's files, and ``~``, inside ``home``."""
    for name, values in TEST_SETTINGS.items():
        file = home / "config/lab/user-settings/@jupyterlab" / f"{name}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(values))
    return {
        **os.environ,
        "HOME": str(home),
        "USERPROFILE": str(home),
        "JUPYTER_CONFIG_DIR": str(home / "config"),
        "JUPYTER_DATA_DIR": str(home / "data"),
        "JUPYTER_RUNTIME_DIR": str(home / "runtime"),
        "JUPYTERLAB_SETTINGS_DIR": str(home / "config/lab/user-settings"),
        "JUPYTERLAB_WORKSPACES_DIR": str(home / "config/lab/workspaces"),
        "PYTHONUTF8": "1",
    }


@contextmanager
def serve(*arguments, command=BOOTLAB_LAB, home=None, cwd=None):
    """Run ``bootlab lab ARGUMENTS`` on loopback, for a user whose home is ``home`` or is new."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        home = Path(home or scratch)
        environment = private_environment(home)
        environment["JUPYTER_RUNTIME_DIR"] = runtime = str(Path(scratch, "runtime"))
        log = Path(scratch, "server.log")
        line = [*command, *arguments, *TEST_OPTIONS, "--ip=127.0.0.1", "--port", _free_port()]
        with log.open("wb") as output:
            process = subprocess.Popen(
                [str(word) for word in line],
                cwd=cwd or scratch,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.STDOUT,
            )
        try:
            server = _wait_for_server(process, Path(runtime), log)
            try:
                yield server
            finally:
                with suppress(OSError, subprocess.TimeoutExpired):
                    server.request("api/shutdown", "POST")  # this stops its kernels too
                    process.wait(30)
        finally:
            process.kill()
            process.wait()


def _free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def _wait_for_server(process, runtime, log):
    deadline = time.monotonic() + PATIENCE
    while process.poll() is None and time.monotonic() < deadline:
        for file in runtime.glob("jpserver-*.json"):
            with suppress(OSError, ValueError):  # not listening yet, or the file is half written
                info = json.loads(file.read_bytes())
                server = Server(info["url"], info["token"], Path(info["root_dir"]), log)
                server.request("api/status")
                return server
        time.sleep(0.1)
    raise RuntimeError(f"JupyterLab did not start:\n{log.read_text('utf-8')}")


@contextmanager
def chromium():
    """Start the Chromium or Chrome on PATH, or else the one of ``playwright install chromium``."""
    names = ("chromium", "google-chrome", "chromium-browser", "chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
        except PlaywrightError as error:
            raise NoBrowser(
                "no browser: put chromium on PATH or run `playwright install chromium` "
                f"({error.message.splitlines()[0]})"
            ) from error
        try:
            yield browser
        finally:
            browser.close()


@contextmanager
def open_page(browser, server, path):
    """Open the server's ``path`` in a laptop-sized window; on leaving, stop the kernels."""
    page = browser.new_page(viewport=LAPTOP)
    page.set_default_timeout(PATIENCE * 1000)
    try:
        page.goto(server.link(path))
        yield page
    finally:
        page.close()
        for session in server.request("api/sessions"):
            server.request(f"api/sessions/{session['id']}", "DELETE")


@contextmanager
def open_notebook(browser, server, name):
    """Open the notebook ``name`` alone in a new workspace, with its kernel ready."""
    with open_page(browser, server, f"lab/workspaces/{time.time_ns()}/tree/{name}") as page:
        yield Notebook(page)


class Notebook:
    """The notebook that is open in ``page``."""

    def __init__(self, page):
        self.page = page
        self.panel = page.locator(PANEL)
        page.wait_for_function(KERNEL_IS_IDLE)
        page.locator("#jupyterlab-splash").wait_for(state="detached")

    @property
    def name(self):
        """The notebook's path in the served folder."""
        return self.page.evaluate("jupyterapp.shell.currentWidget.context.path")

    def command(self, name):
        """Run a JupyterLab command, such as ``docmanager:save``, and wait for it."""
        self.page.evaluate("async name => { await jupyterapp.commands.execute(name) }", name)

    def cells(self):
        """Return the cells as they would be saved now."""
        return self.page.evaluate("jupyterapp.shell.currentWidget.content.model.toJSON().cells")

    def run_all(self):
        """Run every cell, and wait until every widget is drawn."""
        self.page.evaluate("""() => {
            window.ranAll = false;
            jupyterapp.commands.execute("notebook:run-all-cells").finally(() => ranAll = true);
        }""")
        self.page.wait_for_function("window.ranAll")
        self.page.wait_for_function(KERNEL_IS_IDLE)
        expect(self.panel.get_by_text("Loading widget...")).to_have_count(0, timeout=60_000)
        self.page.wait_for_function(
            """() => [...document.querySelectorAll("img.widget-image")].every(i => i.complete)"""
        )

    def errors(self):
        """List exceptions, text on stderr, and widgets or formulas that could not be drawn."""
        found = [
            output.get("text") or f"{output['ename']}: {output['evalue']}"
            for cell in self.cells()
            if "raises-exception" not in cell["metadata"].get("tags", [])
            for output in cell.get("outputs", [])
            if output["output_type"] == "error" or output.get("name") == "stderr"
        ]
        broken = self.panel.locator(FAILURES)
        lost = self.panel.get_by_text("Error displaying widget")
        return found + broken.all_text_contents() + lost.all_text_contents()

    def explorers(self):
        """Return the live explorers, top to bottom: the outputs that hold an image widget."""
        outputs = self.panel.locator(".jp-OutputArea-output:has(img.widget-image)")
        return [Explorer(output) for output in outputs.all()]

    def visible_height(self):
        """Return how many pixels of the notebook the window shows at once."""
        return self.page.locator(SCROLLER).evaluate("view => view.clientHeight")

    def screenshot_pages(self, folder, height=1500):
        """Save the whole notebook as ``page-01.png``, ... in ``folder``, and return the files."""
        self.page.set_viewport_size({**LAPTOP, "height": height})
        self.page.wait_for_timeout(500)
        view, last_cell = self.page.locator(SCROLLER), self.panel.locator(".jp-Cell").last
        view.evaluate("view => view.scrollTop = 0")
        files = []
        while True:
            self.page.wait_for_timeout(300)
            frame, end = view.bounding_box(), last_cell.bounding_box()
            left = end["y"] + end["height"] + 10 - frame["y"]
            files.append(Path(folder, f"page-{len(files) + 1:02}.png"))
            clip = {**frame, "height": min(left, frame["height"])}
            self.page.screenshot(path=files[-1], clip=clip)
            scrolled = left > frame["height"] and view.evaluate("""view => {
                const before = view.scrollTop;
                view.scrollTop += view.clientHeight - 80;
                return view.scrollTop > before;
            }""")
            if not scrolled:
                self.page.set_viewport_size(LAPTOP)
                self.page.wait_for_timeout(500)
                return files


class Explorer:
    """One explorer on the page. ``box`` is its Playwright locator."""

    def __init__(self, box):
        self.box = box
        self.image = box.locator("img.widget-image").first
        self.sliders = box.locator(".noUi-target:not([disabled]) .noUi-handle:visible")

    def scroll_into_view(self):
        """Bring the explorer to the middle of the window."""
        self.box.evaluate("box => box.scrollIntoView({block: 'center'})")

    def pixels(self):
        """Return the picture now shown, as a data address."""
        return self.image.evaluate("""async image => {
            await image.decode().catch(() => {});
            const canvas = document.createElement("canvas");
            [canvas.width, canvas.height] = [image.naturalWidth, image.naturalHeight];
            if (canvas.width) canvas.getContext("2d").drawImage(image, 0, 0);
            return canvas.width ? canvas.toDataURL() : null;
        }""")

    @contextmanager
    def redrawing(self, timeout=60):
        """Wait, on leaving the block, until the picture differs from what it was on entering."""
        self.scroll_into_view()
        before = self.pixels()
        yield
        deadline = time.monotonic() + timeout
        while self.pixels() in (before, None):
            assert time.monotonic() < deadline, f"the picture did not change: {self.text()}"
            self.box.page.wait_for_timeout(20)

    def move_slider(self, index=0):
        """Move a slider one step with an arrow key, and wait for the new picture."""
        handle = self.sliders.nth(index)
        at_end = handle.get_attribute("aria-valuenow") == handle.get_attribute("aria-valuemax")
        with self.redrawing():
            handle.press("ArrowLeft" if at_end else "ArrowRight")

    def move_control(self):
        """Work a slider by keyboard, or else a menu, a box or a button; say which it was."""
        menus = self.box.locator("select:enabled:visible:has(option + option)")
        boxes = self.box.locator("input[type=checkbox]:enabled:visible")
        buttons = self.box.locator("button:enabled:visible:not(.mod-active)")
        if self.sliders.count():
            self.move_slider()
            return "slider"
        with self.redrawing():
            if menus.count():
                following = menus.first.evaluate("menu => (menu.selectedIndex + 1) % menu.length")
                menus.first.select_option(index=following)
                return "menu"
            (boxes if boxes.count() else buttons).first.press("Space")
            return "box" if boxes.count() else "button"

    def text(self):
        """Return the labels and the reading."""
        return self.box.inner_text()

    def height(self):
        """Return the height in pixels."""
        return round(self.box.bounding_box()["height"])

    def screenshot(self, path):
        """Save the whole window, with the explorer in the middle."""
        self.scroll_into_view()
        self.box.page.wait_for_timeout(200)
        self.box.page.screenshot(path=path)
