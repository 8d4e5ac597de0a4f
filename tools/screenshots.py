"""Run a notebook in JupyterLab on a 1366 x 768 screen and save pictures of it.

    python tools/screenshots.py NOTEBOOK OUTDIR

Writes page-01.png, ... (the whole notebook) and explorer-01.png, ... (the window as a student sees
it). Then it moves a control of each explorer. It runs a copy: NOTEBOOK is not changed.
"""

import argparse
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from browser_lab import Notebook, chromium, open_notebook, serve


def photograph(notebook: Notebook, folder: Path) -> list[str]:
    """Save the pictures, and return what is wrong with the notebook."""
    faults = notebook.errors()
    print(*notebook.screenshot_pages(folder), sep="\n")
    room = notebook.visible_height()
    for number, explorer in enumerate(notebook.explorers(), start=1):
        file = folder / f"explorer-{number:02}.png"
        explorer.screenshot(file)
        print(f"{file}: {explorer.height()} pixels high; the window shows {room}")
        if explorer.height() > room:
            faults.append(f"explorer {number} does not fit the window")
        try:
            explorer.move_control()
        except AssertionError as error:
            faults.append(f"explorer {number}: {error}")
    return faults


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("notebook", type=Path, metavar="NOTEBOOK")
    parser.add_argument("folder", type=Path, metavar="OUTDIR")
    parser.add_argument("--saved", action="store_true", help="show the saved outputs; run nothing")
    args = parser.parse_args()
    if not args.notebook.is_file():
        parser.error(f"no such notebook: {args.notebook}")
    args.folder.mkdir(parents=True, exist_ok=True)
    for kind in ("page", "explorer"):  # an earlier run may have made more of them
        for old in args.folder.glob(f"{kind}-[0-9][0-9].png"):
            old.unlink()
    with (
        serve() as server,
        chromium() as browser,
        open_notebook(browser, server, server.add(args.notebook)) as notebook,
    ):
        if not args.saved:
            notebook.run_all()
        faults = photograph(notebook, args.folder)
    for fault in faults:
        print(f"FAULT: {fault}", file=sys.stderr)
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
