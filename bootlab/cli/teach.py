"""``bootlab assign`` and ``bootlab grade``: the instructor's commands."""

import argparse
import importlib.util
import re
from functools import partial
from pathlib import Path


def register(subparsers: argparse._SubParsersAction) -> None:
    """Add the ``assign`` and ``grade`` commands."""
    parser = subparsers.add_parser(
        "assign",
        help="make a course folder, with a notebook to hand out for each assignment",
        description="Make the folder COURSE, or add assignments to it. No file is overwritten.",
        epilog="example: bootlab assign stats301 week1=1,2 week2=4.1,4.3,hw2.py",
    )
    parser.add_argument("course", metavar="COURSE", type=_path, help="the course folder")
    parser.add_argument(
        "assignments",
        metavar="NAME=CHOICE,...",
        nargs="+",
        help="a choice is a lecture (4), an exercise (4.2) or a file of your own (hw2.py); "
        "a lecture alone, without NAME=, becomes the assignment lecture04",
    )
    parser.set_defaults(run=assign)

    parser = subparsers.add_parser(
        "grade",
        help="mark what students handed in",
        description="Mark the notebooks in each EXPORT, and write marks and feedback to "
        "COURSE/grades. With no EXPORT, take in the marks that you have entered. "
        "This runs students' code as you, with access to your files.",
    )
    parser.add_argument("course", metavar="COURSE", type=_path, help="the course folder")
    parser.add_argument(
        "exports", metavar="EXPORT", type=_path, nargs="*", help="a zip, a folder or a notebook"
    )
    parser.add_argument(
        "--time-limit",
        metavar="SECONDS",
        type=int,
        default=60,
        help="for each cell and each check (default: %(default)s)",
    )
    parser.add_argument(
        "--again", action="store_true", help="run every notebook, not only new ones"
    )
    parser.set_defaults(run=grade)


def assign(args: argparse.Namespace) -> None:
    """Write the hand-outs."""
    from bootlab.teach import course

    wanted = read_assignments(args.assignments)
    existing = set(args.course.glob("handouts/*"))
    paths = course.assign(args.course, wanted)
    assignments = course.open_course(args.course)
    for name, path in zip(wanted, paths, strict=True):
        assignment = assignments[name]
        print(f"{name}: {', '.join(assignment.ids)} ({assignment.points:g} points)")
        print(f"  Hand out {path}{' (already there, and left as it is)' * (path in existing)}")
        for private in assignment.private_files:
            print(f"  Grading uses {private}: make any corrections there.")
    print("Give students the hand-outs only. The rest of the folder is yours.")


def read_assignments(words: list[str]) -> dict[str, list[str]]:
    """Return each assignment's choices by its name."""
    wanted: dict[str, list[str]] = {}
    for word in words:
        name, named, choices = word.partition("=")
        if not named and word.isdecimal() and not any("=" in other for other in words):
            name, choices = f"lecture{int(word):02d}", word
        elif not named:
            raise ValueError(
                f"{word!r} belongs to no assignment. Write NAME=CHOICE,CHOICE with no spaces, "
                "as in week1=1,2.3"
            )
        if name in wanted:
            raise ValueError(f"{name} is named twice.")
        wanted[name] = [choice for choice in re.split(r"\s*,\s*", choices.strip()) if choice]
    return wanted


def grade(args: argparse.Namespace) -> None:
    """Grade, and say what needs the instructor."""
    if importlib.util.find_spec("nbgrader") is None:
        raise ValueError(
            "grading needs nbgrader, which comes with the extra `teach`. Install bootlab with "
            'it, as in: pip install ".[teach]"'
        )
    if args.time_limit < 1:
        raise ValueError("--time-limit is a number of seconds, 1 or more.")
    from bootlab.teach import grading

    say = partial(print, flush=True)
    try:
        report = grading.grade(
            args.course, args.exports, time_limit=args.time_limit, again=args.again, say=say
        )
    except KeyboardInterrupt:
        raise ValueError("stopped. The same command will carry on from here.") from None
    grades = args.course / "grades"
    for name, everyone in report.marks.items():
        print(f"\n{name}: {_count(len(everyone), 'student')}")
        print(f"  Marks     {grades / name / 'marks.csv'}")
        print(f"  Feedback  {grades / name / 'feedback'}")
        if waiting := sum(marks.waiting for marks in everyone):
            print(f"  To mark   {grades / name / 'to-mark.csv'} ({_count(waiting, 'answer')})")
            print("            Fill it in, then run bootlab grade again.")
        for marks in everyone:
            for note in marks.notes:
                print(f"  {marks.student.label}: {note}")
    if report.not_graded:
        print(f"\nNot graded: {_count(len(report.not_graded), 'file')}")
        for each in report.not_graded:
            print(f"  {each['file']} {each['problem']}")
        print(f"To name a file's student, or to ignore the file, edit {grades / 'files.csv'}")
    for remark in report.remarks:
        print(remark)


def _path(text: str) -> Path:
    return Path(text).expanduser()


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
