"""Exercises for lecture 08: blocks."""

import numpy as np

import bootlab as bl

from ..authoring import Attempt, ExerciseSet, Mistake, exactly, rounded, sd_of, share, simulated

SET = ExerciseSet(
    "8",
    "Blocks",
    lecture="08-blocks",
    intro="""
    About 40 minutes. You will build pseudo-series from blocks, and find out what is lost when the
    blocks are too short and when they are too long. Throughout, $n$ is the length of a series, $b$
    the length of a block and $B$ the number of resamples.
    """,
)

NO_WRAP = (
    "Your blocks do not wrap round. After the last value, a block should carry on with the first. "
    "`% len(y)` does that to a position."
)
SHUFFLED = (
    "That is what resampling single values gives. It forgets that neighbours are alike, so "
    "resample blocks."
)


def _distinct_values(a: Attempt, n: int) -> np.ndarray:
    """Make a series in which each value tells its position."""
    return a.rng.choice(np.arange(1000, 9999), n, replace=False) / 10


def _positions(a: Attempt, drawn: list[np.ndarray], y: np.ndarray) -> np.ndarray:
    """Find where in `y` each value of each pseudo-series came from."""
    for each in drawn:
        if len(each) != len(y):
            a.fail(
                "wrong-size",
                f"The series has n = {len(y)} values, but a pseudo-series of yours has "
                f"{len(each)}. Draw enough full blocks to reach n, and cut off what is left over.",
            )
    matches = np.array(drawn)[..., None] == y
    if not matches.any(axis=-1).all():
        a.fail(
            "not-from-data",
            "A pseudo-series of yours holds values that are not in its series. If you drew "
            "positions, use them to index the data.",
        )
    rows = matches.argmax(axis=-1)
    if (rows == rows[0]).all():
        a.fail("same-resample", "All your pseudo-series are the same. Draw the starts from `rng`.")
    return rows


@SET.exercise(
    "8.1",
    "One block on a circle",
    kind="algorithm",
    points=1,
    prompt="""
    Bend the array `y` into a circle, so that its last value is followed by its first. Return the
    block of `b` consecutive values that begins with `y[start]`. One line of numpy is enough.
    """,
    answer="circular_block",
    starter='''
    def circular_block(y, start, b):
        """Return b consecutive values of y, beginning at position start."""
        return ...
    ''',
    hints=[
        "With ten values, `start=8` and `b=4`, you want positions 8, 9, 0 and 1.",
        "Make the positions with `np.arange`, and take their remainders on division by `len(y)`.",
    ],
    solution='''
    def circular_block(y, start, b):
        """Return b consecutive values of y, beginning at position start."""
        return y[np.arange(start, start + b) % len(y)]
    ''',
    reasoning="""
    On a straight line the first value lies in only one block, while a value in the middle lies in
    $b$ of them. On a circle every value lies in exactly $b$ of the $n$ blocks. So each is drawn
    equally often, and the means of the pseudo-series centre on the mean of the data. The price is
    one false pair of neighbours, where the end meets the beginning.
    """,
)
def check_circular_block(a: Attempt) -> None:
    circular_block = a.function()
    n = int(a.rng.integers(11, 16))
    y = _distinct_values(a, n)
    for start, b in ((2, 4), (n - 2, 5), (n - 3, 3), (n - 1, 2), (0, 1)):
        block = a.array(circular_block(y, start, b))
        right = np.roll(y, -start)[:b]
        if start + b > n and not np.array_equal(block[: n - start + 1], right[: n - start + 1]):
            a.fail("no-wrap", NO_WRAP)
        if len(block) != b:
            a.fail("wrong-length", f"Your block has {len(block)} values, and `b` is {b}.")
        a.expect(
            block,
            exactly(right),
            Mistake("positions", (start + np.arange(b)) % n, "Use those positions to index `y`."),
            otherwise="The block begins with `y[start]` and goes forwards, one step at a time.",
        )


@SET.exercise(
    "8.2",
    "Two series at once",
    kind="algorithm",
    points=2,
    prompt="""
    `rain` and `flow` are arrays with a river's rainfall and discharge on the same $n$ days. Return
    one resample of the two by the **moving** block bootstrap: a block of `b` days may start
    wherever it fits, and never wraps round. Keep the link between rain and flow. Each pseudo-series
    has $n$ values, even if `b` does not divide $n$: cut the last block short. Use plain numpy,
    and return the two pseudo-series as a pair of arrays.
    """,
    answer="resample_both",
    starter='''
    def resample_both(rain, flow, b, rng):
        """Return one moving block resample, as (rain_star, flow_star)."""
        return ...
    ''',
    hints=[
        "Resample the *days*: build one array of $n$ positions, and use it for both series.",
        r"You need $\lceil n/b \rceil$ starts. The last block that fits starts at $n - b$.",
        "`starts[:, None] + np.arange(b)` has one block in each row. Flatten it, and cut it.",
    ],
    solution='''
    def resample_both(rain, flow, b, rng):
        """Return one moving block resample, as (rain_star, flow_star)."""
        n = len(rain)
        starts = rng.integers(n - b + 1, size=int(np.ceil(n / b)))
        days = (starts[:, None] + np.arange(b)).ravel()[:n]
        return rain[days], flow[days]
    ''',
    reasoning="""
    A block scheme is a rule for picking *rows*, and it does not care how many columns they have.
    Within a block, yesterday's rain still comes before today's flow, so even a lagged link
    survives, provided that the lag is well below $b$. Separate blocks for each series would keep
    each one's own memory, but describe a river that takes no notice of the rain. There are
    $n - b + 1$ moving blocks, and with one fewer the last day could never be drawn.
    """,
)
def check_resample_both(a: Attempt) -> None:
    resample_both = a.function(forbid=["resample_blocks"])
    for n, b in ((23, 5), (18, 3)):
        rain, flow = np.split(_distinct_values(a, 2 * n), 2)
        drawn = [a.array(resample_both(rain, flow, b, a.rng), (2, None)) for _ in range(250)]
        rows = _positions(a, [pair[0] for pair in drawn], rain)
        if not np.array_equal(rows, _positions(a, [pair[1] for pair in drawn], flow)):
            a.fail(
                "pairs-broken",
                "Rain and flow come from different days. Draw one set of blocks for both.",
            )
        breaks = (np.diff(rows) % n != 1)[:, np.arange(1, n) % b != 0]
        if breaks.any():
            a.fail(
                "blocks-broken",
                f"With b = {b}, the first {b} values should be consecutive days, then the next "
                f"{b}, and so on. Yours are not.",
            )
        _expect_moving_starts(a, rows[:, ::b], n, b)


def _expect_moving_starts(a: Attempt, starts: np.ndarray, n: int, b: int) -> None:
    """Fail unless the blocks of each row start independently, wherever they fit."""
    if not np.diff(starts).any():
        a.fail("one-block", "You repeat one block. Give each block its own random start.")
    if (starts % b == 0).all():
        a.fail("non-overlapping", "Your blocks start only at multiples of b. They may overlap.")
    if starts.max() > n - b:
        a.fail(
            "circular",
            "Some of your blocks start too late to fit. A circular block would wrap round, but a "
            "moving block lies wholly inside the series.",
        )
    if starts.max() < n - b:
        a.fail(
            "last-block-missing",
            "The last day is never drawn. The last start that fits is n - b, and "
            "`rng.integers(high)` leaves out `high`.",
        )
    shares = np.bincount(starts.ravel()) / starts.size
    if not share(1 / len(shares), starts.size).accepts(shares):
        a.fail("unequal-starts", "Every start from 0 to n - b should be equally likely.")
    if np.diff(np.sort(starts)).all():
        a.fail("no-replacement", "No block is ever drawn twice. Draw the starts with replacement.")


@SET.exercise(
    "8.3",
    "The neglected beginning",
    kind="bug",
    points=2,
    prompt="""
    The stationary bootstrap can be run with a coin. At each step, with probability $p$, jump to a
    random position; otherwise take the next value. The blocks then have geometric lengths with mean
    $1/p$, and every value of `y` should be drawn equally often.

    In this version the first few values are drawn far too rarely. Mend it. To see the symptom,
    join many resamples of `np.arange(20)` with $p = 0.1$, and count them with `np.bincount`.
    """,
    answer="stationary_resample",
    starter='''
    def stationary_resample(y, p, rng):
        """Return one pseudo-series of the array y by the stationary bootstrap."""
        n = len(y)
        rows = [rng.integers(n)]
        while len(rows) < n:
            jump = rng.random() < p or rows[-1] == n - 1
            rows.append(rng.integers(n) if jump else rows[-1] + 1)
        return y[rows]
    ''',
    hints=[
        "Position 5 can be reached by a jump or from position 4. How can position 0 be reached?",
        "Only the coin should cause a jump. What comes next after the last position?",
    ],
    solution='''
    def stationary_resample(y, p, rng):
        """Return one pseudo-series of the array y by the stationary bootstrap."""
        n = len(y)
        rows = [rng.integers(n)]
        while len(rows) < n:
            jump = rng.random() < p
            rows.append(rng.integers(n) if jump else (rows[-1] + 1) % n)
        return y[rows]
    ''',
    reasoning="""
    The faulty code ended a block at the end of the series. Position 0 could then be reached only by
    a jump, so early values were starved and the resamples centred on the later ones. With wrapping,
    a uniform position stays uniform whether it jumps or steps. Each place in the pseudo-series then
    has the same law and the same future, which is why this bootstrap is called *stationary*.
    """,
)
def check_stationary_resample(a: Attempt) -> None:
    stationary_resample = a.function(forbid=["resample_blocks"])
    for n, p in ((12, 0.2), (17, 0.35)):
        y = _distinct_values(a, n)
        rows = _positions(a, [a.array(stationary_resample(y, p, a.rng)) for _ in range(400)], y)
        follows = np.diff(rows) % n == 1
        at_end = rows[:, :-1] == n - 1
        chance = 1 - p + p / n  # A jump may land on the next position too.
        if not at_end.any() or follows[at_end].mean() < follows[~at_end].mean() / 2:
            a.fail("no-wrap", NO_WRAP)
        a.expect(
            follows.mean(),
            share(chance, follows.size),
            Mistake(
                "coin-reversed",
                share(p + (1 - p) / n, follows.size),
                "`p` is the chance of a jump, not of carrying on.",
            ),
            what="The share of steps that go to the next value",
            otherwise="Toss the coin at every step, and jump with probability `p`.",
        )
        if follows.all(axis=0).any():
            a.fail("fixed-length", "Your blocks have fixed ends. Toss the coin at every step.")
        for starts in (rows[:, 0], rows[:, 1:][~follows]):
            if len(np.unique(starts)) < n:
                a.fail("unequal-starts", "Every block, the first too, may start at any position.")


@SET.exercise(
    "8.4",
    "What the joins cost",
    kind="derive",
    points=2,
    prompt=r"""
    A sensor reports $Y_t = W_t + W_{t-1} + W_{t-2}$, where the $W_t$ are independent with variance
    1. You have a very long record, and bootstrap its mean with circular blocks of length $b = 4$.

    What is the bootstrap standard error divided by the true one, as $n \to \infty$? Give three
    decimals. No simulation is needed: the blocks are independent of each other, so you need only
    the variance of the sum of one block.
    """,
    answer="se_ratio",
    starter="se_ratio = ...",
    hints=[
        r"""
        The autocovariance $\gamma(k)$ is the number of $W$s that $Y_t$ and $Y_{t+k}$ share. The
        true variance of the mean is about $(\gamma(0) + 2\gamma(1) + 2\gamma(2))/n$.
        """,
        r"""
        A block of four holds three pairs at lag 1 and two at lag 2. Its sum has the variance
        $4\gamma(0) + 2(3\gamma(1) + 2\gamma(2))$, and a pseudo-series adds up $n/4$ such sums.
        """,
    ],
    solution="""
    gamma0, gamma1, gamma2 = 3, 2, 1
    true_variance = gamma0 + 2 * (gamma1 + gamma2)  # times 1 / n
    block_variance = gamma0 + 2 * (3 / 4 * gamma1 + 2 / 4 * gamma2)
    se_ratio = np.sqrt(block_variance / true_variance)
    """,
    reasoning=r"""
    The ratio is $\sqrt{7/9} = 0.882$. Of the pairs at lag $k$, a share $k/b$ straddle a join and
    lose their covariance, so blocks weight $\gamma(k)$ by $1 - k/b$. This series forgets everything
    after two steps, and yet blocks of four leave the standard error 12% short, however long the
    record. The variance falls short by the share $8/(9b)$, so $b$ must grow with $n$.
    """,
)
def check_se_ratio(a: Attempt) -> None:
    a.expect(
        a.answer,
        rounded(np.sqrt(7 / 9), 3),
        Mistake("variance-for-se", 7 / 9, "That is the ratio of the variances. Take its root."),
        Mistake("shuffled", np.sqrt(3 / 9), "That is for b = 1. A block keeps some covariance."),
        Mistake(
            "joins-ignored",
            1,
            "The blocks outlast the memory, but neighbours on either side of a join are still "
            "parted. Count the pairs that stay inside one block.",
        ),
        Mistake(
            "covariances-once",
            np.sqrt(5 / 6),
            "In the variance of a sum, each covariance counts twice.",
        ),
        Mistake("upside-down", np.sqrt(9 / 7), "Divide the bootstrap's value by the true one."),
        otherwise="Find the variance of a sum of 4 consecutive values, and of a sum of n.",
    )


@SET.exercise(
    "8.5",
    "Are longer blocks safer?",
    kind="predict",
    points=2,
    prompt=r"""
    Each row of `records` is an AR(1) series with $\phi = 0.6$ and $n = 120$. There are $K = 100$ of
    them, and the true standard error of the mean of such a series is 0.226.

    You will find each record's standard error by circular blocks of length 1, 8 and 60. **First
    predict** which of the three lengths comes nearest to the truth on average. A prediction is not
    marked. **Then measure** the average standard error over the records for each length, in that
    order, with at least $B = 1000$. You may use `bl.bootstrap`.
    """,
    given="""
    records = np.random.default_rng(8).normal(size=(100, 120))
    records[:, 0] /= np.sqrt(1 - 0.6**2)
    for t in range(1, 120):
        records[:, t] += 0.6 * records[:, t - 1]
    """,
    answer="predicted_length, average_ses",
    starter="""
    predicted_length = ...

    average_ses = ...  # a list of three numbers
    """,
    hints=[
        "How many blocks of 60 make a pseudo-series? What would happen with one block of 120?",
        "One record gives `bl.bootstrap(y, np.mean, scheme=bl.CircularBlock(b), rng=rng).se`.",
    ],
    solution="""
    predicted_length = 8

    rng = np.random.default_rng(0)
    average_ses = []
    for b in [1, 8, 60]:
        options = {"scheme": bl.CircularBlock(b), "n_resamples": 1000, "rng": rng}
        ses = [bl.bootstrap(y, np.mean, **options).se for y in records]
        average_ses.append(np.mean(ses))
    """,
    reasoning=r"""
    Length 1 throws the dependence away and gives about half of the truth. Length 60 keeps nearly
    all of it, yet is too small as well. Each block is half of the record, so its mean is tied to
    the record's own mean, and the variance shrinks by about $1 - b/n$. At $b = n$ every resample
    is the record rotated, and the standard error is zero. Long blocks are also few, so the answer
    is erratic: compare `np.std(ses)` for the three lengths. Both extremes err on the *unsafe* side.
    """,
)
def check_average_ses(a: Attempt) -> None:
    predicted, measured = a.answer
    predicted = a.number(predicted, "Your prediction")
    records = a.given.records
    n = records.shape[1]
    circle = np.hstack([records, records]).cumsum(axis=1)
    # Each b divides n, so a resample's mean averages n / b independent block means.
    ses = np.array(
        [
            ((circle[:, b : b + n] - circle[:, :n]) / b).std(axis=1) / np.sqrt(n / b)
            for b in (1, 8, 60)
        ]
    )
    exact = ses.mean(axis=1)
    # One seed may serve every record, so allow the Monte-Carlo error of a single one.
    right = simulated(exact, exact / np.sqrt(2 * 1000))
    measured = a.expect(
        measured,
        right,
        Mistake("shuffled", exact[[0, 0, 0]], SHUFFLED),
        Mistake("variance-for-se", right.map(np.square), "Those are variances. Take roots first."),
        what="Your measurement",
        otherwise="For each length, find each row's SE by circular blocks, and average the 100.",
    )
    reached = ", ".join(f"{se / 0.226:.0%}" for se in measured)
    a.note(f"You predicted {predicted:g}. Lengths 1, 8 and 60 reach {reached} of the truth.")


@SET.exercise(
    "8.6",
    "How often is the Sun quiet?",
    kind="data",
    points=2,
    prompt="""
    `spots` holds the sunspot numbers of 150 consecutive years, picked for you by your id. Call a
    year *quiet* if its number is below 50. Find the share of quiet years, between 0 and 1 and to
    three decimals. Then find its standard error by the **stationary** bootstrap, with a mean block
    length of 15 years and at least $B = 5000$. You may use `bl.bootstrap`.
    """,
    given="""
    first = exercises.rng_for(student, "8.6").integers(90)
    spots = bl.datasets.load("sunspots")["sunspots"].to_numpy()[first : first + 150]
    """,
    answer="quiet_share, quiet_share_se",
    starter="""
    quiet_share = ...
    quiet_share_se = ...
    """,
    hints=[
        "A share is the mean of a series of zeros and ones, which are as dependent as the years.",
        "`bl.Stationary` takes the mean block length, not the chance $p$.",
    ],
    solution="""
    quiet = (spots < 50).astype(float)
    r = bl.bootstrap(quiet, np.mean, scheme=bl.Stationary(15), n_resamples=5000, rng=0)
    quiet_share, quiet_share_se = r.estimate, r.se
    """,
    reasoning=r"""
    The formula for a share, $\sqrt{\hat\theta(1 - \hat\theta)/n}$, gives about 0.04, and so does
    resampling single years. Blocks give about half as much again. Quiet years come in runs, and
    whole cycles can be weak, so these 150 years are worth only some 65 independent ones. A mean
    length of 15 lets a typical block hold one eleven-year cycle. Try half and twice that length:
    they tell the same story.
    """,
)
def check_quiet_share(a: Attempt) -> None:
    estimate, se = a.answer
    quiet = (a.given.spots < 50).astype(float)
    a.expect(
        estimate,
        rounded(quiet.mean(), 3),
        Mistake("count-for-share", quiet.sum(), "That is a count. Divide it by n."),
        Mistake("percent", rounded(100 * quiet.mean(), 1), "Give a share, below 1."),
        what="Your share",
        otherwise="Find the share of the values in `spots` that are below 50.",
    )
    reference = bl.bootstrap(
        quiet, np.mean, scheme=bl.Stationary(15), n_resamples=30_000, rng=a.rng, progress=False
    )
    right, by_rows = sd_of(reference.replicates, 5000), quiet.std() / np.sqrt(len(quiet))
    a.expect(
        se,
        right,
        Mistake("shuffled", simulated(by_rows, by_rows / np.sqrt(2 * 5000)), SHUFFLED),
        Mistake("variance-for-se", right.map(np.square), "That is the variance. Take its root."),
        what="Your standard error",
        otherwise="Bootstrap the share of quiet years, in geometric blocks of mean length 15.",
    )
