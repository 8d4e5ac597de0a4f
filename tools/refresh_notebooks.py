"""Run lectures from top to bottom and save their outputs in a form that is the same every time.

    python tools/refresh_notebooks.py [NOTEBOOK ...]     (default: notebooks/[0-9]*.ipynb)

A notebook is left untouched if a cell raises, writes to stderr, or shows a path of this machine
or a memory address. An explorer is saved as its still picture and its text. The cell metadata
"alt" (a string, or a list with one for each picture) becomes the pictures' alt text.
"""

import argparse
import hashlib
import os
import re
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

ROOT = Path(__file__).resolve().parents[1]
STARTUP = str(ROOT / "tools/no_progress_bar.py")
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
SESSION_METADATA = ("execution", "ExecuteTime", "collapsed", "scrolled", "trusted")
KERNEL_METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}
LOCAL_FOLDERS = (ROOT, sys.prefix, sys.base_prefix, Path.home(), tempfile.gettempdir())
MACHINE_TEXT = re.compile(
    "|".join(
        [
            r"(?<![\w./<])/(?:home|Users|root|tmp|usr|opt|var)/\S*",
            r"\b[A-Z]:\\(?:Users|Program)\S*",
            r"site-packages",
            r" at 0x[0-9a-fA-F]+",
            *(rf"(?<![\w./<]){re.escape(str(folder))}[/\\]\S*" for folder in LOCAL_FOLDERS),
        ]
    )
)


def client_for(notebook: NotebookNode, folder: Path) -> NotebookClient:
    """Return a client that runs ``notebook`` in ``folder``, with this interpreter as the kernel."""
    manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = NotebookClient(
        notebook,
        km=manager,
        timeout=600,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        extra_arguments=["--log-level=ERROR"],
        resources={"metadata": {"path": str(folder)}},
    )
    client.owns_km = True  # so that it shuts the kernel down
    return client


def tidy(notebook: NotebookNode) -> None:
    """Remove what belongs to one run or one machine, and give pictures their alt text."""
    notebook.nbformat_minor = 5
    notebook.metadata.pop("widgets", None)
    notebook.metadata.update(KERNEL_METADATA)
    seen: Counter[str] = Counter()
    for cell in notebook.cells:
        digest = hashlib.sha256(cell.source.encode()).hexdigest()[:8]
        seen[digest] += 1
        cell.id = digest if seen[digest] == 1 else f"{digest}-{seen[digest]}"
        for key in SESSION_METADATA:
            cell.metadata.pop(key, None)
        _describe_pictures(cell)
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW, None)


def pictures(cell: NotebookNode) -> list[NotebookNode]:
    """Return the cell's outputs that hold a picture."""
    return [output for output in cell.get("outputs", []) if "image/png" in output.get("data", {})]


def alt_text(picture: NotebookNode) -> str:
    """Return a picture's alt text, or "" if it has none."""
    return picture.metadata.get("image/png", {}).get("alt", "")


def _describe_pictures(cell: NotebookNode) -> None:
    given = cell.metadata.get("alt", [])
    for number, picture in enumerate(pictures(cell)):
        alt = given if isinstance(given, str) else "".join(given[number : number + 1])
        alt = alt or alt_text(picture)
        if not alt and WIDGET_VIEW in picture.data:  # an explorer's text says what it shows
            alt = picture.data.get("text/plain", "")
        if alt:
            picture.metadata.setdefault("image/png", {})["alt"] = " ".join(alt.split())


def faults(notebook: NotebookNode) -> list[str]:
    """List what must not be saved: errors, stderr, and text that belongs to one machine."""
    found = []
    for number, cell in enumerate(notebook.cells, start=1):
        texts = [cell.source]
        for output in cell.get("outputs", []):
            if output.get("name") == "stderr":
                found.append(f"cell {number} wrote to stderr: {output.text.strip()}")
            elif output.output_type == "error" and "raises-exception" not in cell.metadata.get(
                "tags", []
            ):
                found.append(f"cell {number} raised {output.ename}: {output.evalue}")
            texts += [output.get("text", ""), *output.get("traceback", [])]
            texts += [text for kind, text in output.get("data", {}).items() if "text/" in kind]
        if match := MACHINE_TEXT.search("\n".join(texts)):
            found.append(f"cell {number} shows a path or address of one machine: {match[0]}")
    return found


def refresh(path: Path) -> list[str]:
    """Run the notebook at ``path`` and save it, unless there are faults; return those."""
    before = path.read_bytes()
    notebook = nbformat.reads(before.decode("utf-8"), as_version=4)
    try:
        client_for(notebook, path.parent).execute(env={**os.environ, "PYTHONSTARTUP": STARTUP})
    except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
        return [re.sub(r"\x1b\[[0-9;]*m", "", str(error))]
    tidy(notebook)
    if found := faults(notebook):
        return found
    if path.read_bytes() != before:
        return ["the file was edited while it ran"]
    nbformat.validate(notebook)
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")
    for number, cell in enumerate(notebook.cells, start=1):
        if not all(map(alt_text, pictures(cell))):
            print(f'{path.name}: cell {number} has a picture but no "alt" in its metadata')
    return []


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("paths", nargs="*", type=Path, metavar="NOTEBOOK")
    paths = parser.parse_args().paths or sorted(ROOT.glob("notebooks/[0-9]*.ipynb"))
    if not paths:
        parser.error("there are no lectures in notebooks/")
    if missing := [str(path) for path in paths if not path.is_file()]:
        parser.error(f"no such notebook: {', '.join(missing)}")
    failed = False
    for path in paths:
        start = time.perf_counter()
        if found := refresh(path):
            failed = True
            print(f"{path.name}: NOT SAVED", *found, sep="\n  ", file=sys.stderr)
        else:
            print(f"{path.name}: saved, ran in {time.perf_counter() - start:.1f} s")
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
