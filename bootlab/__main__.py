"""Let ``python -m bootlab`` do what the ``bootlab`` command does."""

import sys

from bootlab.cli import main

if __name__ == "__main__":
    sys.exit(main())
