"""Everything needed to write exercises, in the package or in a private file.

Examples
--------
>>> SET = ExerciseSet("quiz", "A quiz")
>>> @SET.exercise(
...     "quiz.1",
...     "The error of a mean",
...     kind="derive",
...     points=1,
...     prompt="Sixteen values have standard deviation 2. What is the SE of their mean?",
...     answer="se",
...     starter="se = ...",
...     hints=["The variance of a mean is the variance of one value over n."],
...     solution="se = 2 / 16**0.5",
...     reasoning="Variances of independent values add.",
... )
... def check_se(a: Attempt) -> None:
...     a.expect(a.answer, rounded(0.5, 2), Mistake("sd-of-data", 2, "That is one value's SD."))
>>> SET["quiz.1"].check(0.5).passed, SET["quiz.1"].check(2).mistake
(True, 'sd-of-data')
"""

from .attempt import Attempt, Mistake
from .exercise_set import ExerciseSet, Option
from .resampling import Spy, expect_resamples
from .targets import (
    Target,
    about,
    exactly,
    mean_of,
    quantile_of,
    quantile_rules,
    rounded,
    sd_of,
    share,
    simulated,
)

__all__ = [
    "Attempt",
    "ExerciseSet",
    "Mistake",
    "Option",
    "Spy",
    "Target",
    "about",
    "exactly",
    "expect_resamples",
    "mean_of",
    "quantile_of",
    "quantile_rules",
    "rounded",
    "sd_of",
    "share",
    "simulated",
]
