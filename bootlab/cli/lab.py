"""``bootlab lab [DIR]``: open the course in JupyterLab."""

import argparse
import importlib.util
import itertools
import os
import shlex
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Container
from pathlib import Path

from bootlab.cli import _course
from bootlab.cli.notebooks import prepare_folder

DEFAULT_FOLDER = "~/bootlab-course"


def register(subparsers: argparse._SubParsersAction) -> None:
    """Add the ``lab`` command."""
    parser = subparsers.add_parser(
        "lab",
        help="open the course in JupyterLab",
        usage="bootlab lab [-h] [DIR] [JUPYTER OPTION ...]",
        description=f"Open the course in JupyterLab. Your work is kept in DIR ({DEFAULT_FOLDER} "
        "unless you name one). Missing notebooks are copied there and no file is overwritten. "
        "Other options, such as --no-browser or --port 8890, are passed on to Jupyter.",
        allow_abbrev=False,
    )
    parser.set_defaults(run=run, unparsed=[])


def run(args: argparse.Namespace) -> None:
    """Prepare the folder and serve it until the user stops Jupyter."""
    if importlib.util.find_spec("jupyterlab") is None:
        raise ValueError(
            "JupyterLab is not installed beside bootlab. Install it with\n"
            f"    {_command_line('pip', 'install', 'jupyterlab')}\n"
            'or install bootlab with its extra, as in: pip install ".[lab]"'
        )
    from jupyter_server.serverapp import flags as server_flags
    from jupyterlab.labapp import LabApp

    directory, options = split_arguments(args.unparsed, {*server_flags, *LabApp.flags})
    folder = prepare_folder(directory)
    print(f"To come back, from any folder: {_command_line('bootlab', 'lab', str(folder))}")
    print("Starting JupyterLab. Keep this window open; press Ctrl+C twice to stop.", flush=True)

    # Settings are given as defaults, so that the user's own options take precedence.
    settings = {"--ServerApp.root_dir": str(folder), "--LabApp.default_url": start_page(folder)}
    named = {option.partition("=")[0] for option in options}
    defaults = [f"{name}={value}" for name, value in settings.items() if name not in named]
    with tempfile.TemporaryDirectory(prefix="bootlab-") as scratch:
        _use_this_python(Path(scratch))
        LabApp.launch_instance([*defaults, *options])


def split_arguments(words: list[str], flags: Container[str]) -> tuple[str, list[str]]:
    """Tell DIR from Jupyter's options, of which only ``flags`` take no value.

    argparse cannot: it would take the number in ``--port 8890`` for the folder.
    """
    folders: list[str] = []
    options: list[str] = []
    for before, word in itertools.pairwise(["", *words]):
        is_value = before.startswith("-") and "=" not in before and before.lstrip("-") not in flags
        if word != "--":
            is_option = word.startswith("-") or (is_value and before != "--")
            (options if is_option else folders).append(word)
    if len(folders) > 1:
        raise ValueError(
            f"expected one folder but got {len(folders)}: {', '.join(folders)}. "
            "Put quotes round a name that has spaces."
        )
    return (folders[0] if folders else DEFAULT_FOLDER), options


def start_page(folder: Path) -> str:
    """Return the first lecture on a first visit; later, the page that restores the open tabs."""
    lectures = _course.lectures(_course.packaged_course())
    visited = (folder / ".ipynb_checkpoints").exists()  # Jupyter makes it on opening a notebook
    return "/lab" if visited or not lectures else f"/lab/tree/{lectures[0].name}"


def _command_line(module: str, *arguments: str) -> str:
    """Return what to type to run ``module`` with this interpreter."""
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return join([sys.executable, "-m", module, *arguments])


def _use_this_python(scratch: Path) -> None:
    """Make the ``python3`` kernel this interpreter, even if the user has registered another."""
    from ipykernel.kernelspec import write_kernel_spec

    write_kernel_spec(scratch / "kernels" / "python3")
    for variable, first in [("JUPYTER_PATH", scratch), ("PATH", sysconfig.get_path("scripts"))]:
        os.environ[variable] = os.pathsep.join(filter(None, [str(first), os.getenv(variable)]))
