"""Time each lecture from top to bottom on one core, and record its kernel's peak memory.

    python benchmarks/lectures.py [NOTEBOOK ...] [--repeats 3]

The time is the least of the repeats, from the first cell (imports included) to the last, in a new
kernel that shares its core with the client that drives it. The memory is the kernel's greatest
resident size, as the system records it. Linux only, for the pinning. Prints a Markdown table.
"""

import argparse
import os
import platform
import re
import sys
import time
from pathlib import Path

import nbformat

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "tools"))

from refresh_notebooks import client_for  # noqa: E402

MAX_SECONDS, MAX_MEGABYTES = 20, 450


def measure(path: Path) -> tuple[float, float]:
    """Run a notebook once; return its seconds and its peak megabytes."""
    notebook = nbformat.read(path, as_version=4)
    client = client_for(notebook, path.parent)
    with client.setup_kernel():
        start = time.perf_counter()
        for index, cell in enumerate(notebook.cells):
            client.execute_cell(cell, index)
        seconds = time.perf_counter() - start
        status = Path(f"/proc/{client.km.provisioner.pid}/status").read_text()
    return seconds, int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024 / 1e6


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("paths", nargs="*", type=Path, metavar="NOTEBOOK")
    parser.add_argument("--repeats", type=int, default=3)
    args = parser.parse_args()
    paths = args.paths or sorted(ROOT.glob("notebooks/[0-9]*.ipynb"))
    if not paths or args.repeats < 1:
        parser.error("needs at least one lecture and one repeat")
    if sys.platform != "linux":
        parser.error("pinning to one core needs Linux")
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})  # the kernels inherit this

    print(f"Python {platform.python_version()}, one {platform.machine()} core")
    print(f"\n| Lecture | Seconds | Peak MB | Under {MAX_SECONDS} s and {MAX_MEGABYTES} MB |")
    print("|---|--:|--:|---|")
    missed = False
    for path in paths:
        times, sizes = zip(*(measure(path) for _ in range(args.repeats)), strict=True)
        within = min(times) < MAX_SECONDS and max(sizes) < MAX_MEGABYTES
        missed |= not within
        verdict = "yes" if within else "NO"
        print(f"| {path.stem} | {min(times):.1f} | {max(sizes):.0f} | {verdict} |", flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
