"""The explorer of the well-log case study."""

import numpy as np

import bootlab as bl
from bootlab.explore.base import explorer
from bootlab.explore.blocks import LENGTHS
from bootlab.explore.controls import slider, steps
from bootlab.explore.frame import Frame
from bootlab.plots import BOOTSTRAP, DATA, ESTIMATE, TRUTH
from bootlab.plots.binning import Floats
from bootlab.schemes.dependence import ideal_se

_COUNTS = (50, 100, 250, 500, 1000)  # the paper's values of B
_LENGTHS = LENGTHS[LENGTHS <= 50]  # a quarter of the thinnest window
_B = np.geomspace(40, 1250, 30)


def _log() -> tuple[Floats, Floats]:
    well = bl.datasets.load("well_log")
    return well["depth_ft"].to_numpy(), well["gamma_ray_api"].to_numpy()


@explorer(
    panels=(1, 1, 1),
    button="New resamples",
    top=slider("Window top (ft)", 7000, 7720, 7400, step=20),
    thickness=slider("Thickness (ft)", 100, 300, 290, step=10),
    b=steps("Block length 1/p", _LENGTHS.tolist(), 4),
)
def well_window(frame: Frame, top: int, thickness: int, b: int) -> str:
    """Bootstrap the mean gamma ray in a window of the well, by truncated geometric blocks.

    The standard error depends on the window and on the block length. The number of resamples B
    only sets how closely it is computed: the right panel splits 1,000 resamples into runs of B.
    """
    depth, gamma = frame.cached(_log)
    inside = (depth >= top) & (depth <= top + thickness)
    y = gamma[inside]
    scheme = bl.TruncatedGeometric(p=1 / b)
    r = bl.bootstrap(y, np.mean, scheme=scheme, n_resamples=_COUNTS[-1], rng=frame.rng(0))
    # With the cap at n, the truncated scheme has all but the stationary one's standard error.
    curve = ideal_se(y, _LENGTHS, "stationary")
    limit = ideal_se(y, np.array([b]), "stationary")[0]
    automatic = bl.block_length(y, "stationary")

    left, middle, right = frame.panels
    left.axes(
        x=(0, 220),
        y=(-8040, -6980),
        yticks={-d: f"{d:,}" for d in range(7000, 8001, 250)},
        title="The well",
        xlabel="gamma ray (API units)",
        ylabel="depth (ft)",
    )
    left.band([-np.inf, np.inf], -top - thickness, -top, BOOTSTRAP, alpha=0.2, label="window")
    left.curve(gamma[::2], -depth[::2], DATA, size=0.5)
    left.segments(r.estimate, -top, r.estimate, -top - thickness, ESTIMATE, label="mean")

    middle.axes(
        x=(0.9, 60),
        y=(0.3, 15),
        xlog=True,
        ylog=True,
        xticks=[1, 3, 10, 30],
        yticks=[0.5, 1, 2, 5, 10],
        title="Changing b",
        xlabel="block length b",
        ylabel="SE of the mean (API units)",
    )
    middle.curve(_LENGTHS, curve, TRUTH, label="B = ∞")
    middle.vline(automatic, ESTIMATE, label="automatic")
    middle.dots(b, r.se, BOOTSTRAP, size=7)

    right.axes(
        x=(40, 1250),
        y=(0.6, 1.4),
        xlog=True,
        xticks=[50, 250, 1000],
        title="Changing B",
        xlabel="resamples B",
        ylabel="SE / its value at B = ∞",
    )
    noise = 2 / np.sqrt(2 * (_B - 1))
    right.band(_B, 1 - noise, 1 + noise, DATA, label="± 2 Monte-Carlo errors")
    right.hline(1, TRUTH)
    runs = [r.replicates.reshape(-1, count).std(axis=1, ddof=1) for count in _COUNTS]
    counts = np.repeat(_COUNTS, [len(run) for run in runs])
    right.dots(counts, np.concatenate(runs) / limit, BOOTSTRAP, alpha=0.7)
    return (
        f"These {len(y)} readings have mean {r.estimate:.1f}. With b = {b} its standard error is "
        f"{r.se:.2f}, while 20 runs of B = 50 range from {runs[0].min():.2f} to "
        f"{runs[0].max():.2f}. The automatic length is {automatic:.0f}."
    )
