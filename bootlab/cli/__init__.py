"""The ``bootlab`` command.

Each module here whose name has no leading underscore adds its commands in
``register(subparsers)`` and names the function to call with ``set_defaults(run=...)``. That
function takes the parsed arguments, returns an exit status or None, and raises ``ValueError`` or
``OSError`` with a message for the user. Slow imports belong inside it.
"""

import argparse
import importlib
import io
import pkgutil
import sys
from collections.abc import Sequence
from importlib.metadata import version


def build_parser() -> argparse.ArgumentParser:
    """Return the parser, with every command registered."""
    parser = argparse.ArgumentParser(
        prog="bootlab",
        description="Learn the statistical bootstrap. Start with `bootlab lab`.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"bootlab {version('bootlab')}")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND")
    for module in pkgutil.iter_modules(__path__):
        if not module.name.startswith("_"):
            importlib.import_module(f"{__name__}.{module.name}").register(subparsers)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line ``argv`` (by default the process's own) and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A folder's name may hold letters that a redirected Windows console cannot encode.
        sys.stdout.reconfigure(errors="backslashreplace")
    parser = build_parser()
    args, unparsed = parser.parse_known_args(argv)
    if "unparsed" in args:  # the command reads the rest of the line itself
        args.unparsed = unparsed
    elif unparsed:
        parser.error(f"unrecognized arguments: {' '.join(unparsed)}")
    if "run" not in args:
        parser.print_help()
        return 0
    try:
        return args.run(args) or 0
    except (ValueError, OSError) as error:
        print(f"bootlab: {error}", file=sys.stderr)
        return 1
