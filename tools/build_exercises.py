"""Write the exercise and solution notebooks from their source in bootlab/exercises/sets/.

python tools/build_exercises.py        every lecture
python tools/build_exercises.py 2 5    lectures 02 and 05
"""

import argparse
import json
from pathlib import Path

from bootlab import exercises
from bootlab.exercises import cells

NOTEBOOKS = Path(__file__).resolve().parent.parent / "notebooks"
FOLDERS: dict[cells.Form, str] = {"student": "exercises", "solution": "solutions"}


def has_been_run(path: Path) -> bool:
    """Say whether someone has worked in this notebook: a generated one has no cell run."""
    stored = json.loads(path.read_text(encoding="utf-8"))
    return any(cell.get("execution_count") for cell in stored["cells"])


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("lectures", nargs="*", type=int, help="lecture numbers (default: all)")
    parser.add_argument("--into", type=Path, default=NOTEBOOKS, help="the folder of lectures")
    arguments = parser.parse_args()
    if unknown := set(arguments.lectures) - set(exercises.lectures()):
        parser.error(f"no set for lecture {min(unknown)}; there are {exercises.lectures()}")
    for number in arguments.lectures or exercises.lectures():
        found = exercises.get_set(number)
        for form, folder in FOLDERS.items():
            path = arguments.into / folder / f"{found.lecture}.ipynb"
            if path.exists() and has_been_run(path):
                parser.exit(1, f"{path} has been worked in. Move or delete it, then build again.\n")
            path.parent.mkdir(parents=True, exist_ok=True)
            text = cells.dumps(cells.lecture_notebook(found, form))
            path.write_text(text, encoding="utf-8", newline="\n")
            print(f"wrote {folder}/{path.name}")


if __name__ == "__main__":
    main()
