"""How often does a right answer fail its check by chance, and how long does a check take?

    python benchmarks/exercises.py                  every lecture, 200 seeds
    python benchmarks/exercises.py 2 5 --seeds 50   lectures 02 and 05

The solution and each right answer in the tests' banks is run with many seeds. A seed changes the
check's inputs, the student's id and the answer's own random numbers, even where it names a seed.

A few hundred seeds cannot count a failure rate of 1 in 10,000, so the table also shows how near
the answers come. Each simulated number's error is taken as a share of its tolerance; `worst` is
the largest seen. `chance` fits a normal law to each comparison's errors and adds up the tails
beyond the tolerance. It overstates the risk for a number with few possible values, such as a
quantile of tied replicates. The exit status is 1 if a target is missed.
"""

import argparse
import ast
import sys
import time
from collections import defaultdict
from pathlib import Path

# The tests' package `exercises` must be found ahead of this file, which has the same name.
sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))

import numpy as np
import scipy.stats
from exercises.banks import bank, source

from bootlab import exercises
from bootlab.exercises.student_code import quiet

MAX_CHANCE, MAX_SECONDS = 1e-4, 2.0


def reseeded(code, seed):
    """Return `code` with each seed that it names moved to a stream of this trial's own."""
    tree = ast.parse(code)
    for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
        seeds = [
            each.value for each in call.keywords if each.arg in ("rng", "seed", "random_state")
        ]
        if ast.unparse(call.func).endswith(("default_rng", "seed", "RandomState")):
            seeds += call.args
        for node in seeds:
            if isinstance(node, ast.Constant) and isinstance(node.value, int):
                node.value = (node.value + 100_003 * seed) % 2**32
    return ast.unparse(tree)


def measure(q, code, seeds):
    """Return the failures, worst nearness, fitted chance of failing and slowest check."""
    failures, slowest, errors = [], 0.0, defaultdict(list)
    for seed in range(seeds):
        student = f"student {seed}"
        with quiet(), exercises.repeatable(seeds + seed):
            answer = q.run(reseeded(code, seed), student)
        start = time.process_time()
        result = q.check(answer, student=student, seed=seed)
        slowest = max(slowest, time.process_time() - start)
        if not result.passed:
            failures.append(f"seed {seed}: {result}")
        for place, error in enumerate(result.nearness):
            errors[place].append(error)
    chance = worst = 0.0
    for values in errors.values():
        law = scipy.stats.norm(np.mean(values), max(np.std(values), 1e-12))
        chance += law.cdf(-1) + law.sf(1)
        worst = max(worst, np.abs(values).max())
    return failures, worst, chance, slowest


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("chosen", nargs="*", help="lecture numbers or exercise ids (default: all)")
    parser.add_argument("--seeds", type=int, default=200, help="seeds for each right answer")
    arguments = parser.parse_args()
    if arguments.seeds < 10:
        parser.error("--seeds must be 10 or more")
    print(f"{'exercise':9}{'answer':10}{'failures':>9}{'worst':>7}{'chance':>9}{'slowest':>10}")
    rows = []
    for q in exercises.catalog(*arguments.chosen).values():
        if q.kind in ("choice", "written"):
            continue
        others = bank(q.id.split(".")[0]).RIGHT[q.id]
        for i, code in enumerate([q.solution_code, *(source(q, each) for each in others)]):
            failures, worst, chance, slowest = measure(q, code, arguments.seeds)
            missed = bool(failures) or chance > MAX_CHANCE or slowest > MAX_SECONDS
            rows.append((len(failures), worst, chance, slowest, missed))
            print(
                f"{q.id:9}{f'other {i}' if i else 'solution':10}{len(failures):9}{worst:7.2f}"
                f"{chance:9.0e}{slowest:8.2f} s{'  MISSED' if missed else ''}",
                *failures[:1],
                sep="\n",
                flush=True,
            )
    counts, worsts, chances, times, misses = zip(*rows, strict=True)
    print(
        f"\n{sum(counts)} failures in {len(rows) * arguments.seeds} checks; worst {max(worsts):.2f}"
        f" of the tolerance; largest chance {max(chances):.0e}; slowest {max(times):.2f} s of CPU"
    )
    return int(any(misses))


if __name__ == "__main__":
    sys.exit(main())
