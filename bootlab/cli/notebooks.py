"""``bootlab notebooks DIR``: copy the course out of the installed package."""

import argparse
from pathlib import Path

from bootlab.cli import _course


def register(subparsers: argparse._SubParsersAction) -> None:
    """Add the ``notebooks`` command."""
    parser = subparsers.add_parser(
        "notebooks",
        help="copy the lectures and exercises to a folder",
        description="Copy the lectures, exercises and solutions to DIR. No file is overwritten: "
        "a notebook that is newer in the package is put beside yours as NAME.new.ipynb.",
    )
    parser.add_argument("directory", metavar="DIR", help="the folder; made if it is missing")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    """Copy the course."""
    prepare_folder(args.directory)


def prepare_folder(directory: str) -> Path:
    """Bring the course in ``directory`` up to date, say what changed, and return its full path."""
    folder = Path(directory).expanduser().resolve()
    changes = _course.copy_course(_course.packaged_course(), folder)
    if count := len(changes.copied):
        print(f"Copied {count} {'file' if count == 1 else 'files'}.")
    for own, new in changes.offered.items():
        print(f"Kept your {own.relative_to(folder)}. The newer edition is beside it: {new.name}")
    print(f"Your course is in {folder}", flush=True)
    return folder
