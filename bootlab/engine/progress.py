"""A progress bar that appears only when the work turns out to be long."""

import time
import warnings
from collections.abc import Iterator

from ..samples import Array

PATIENCE = 2.0  # Seconds.


def with_progress(pieces: Iterator[Array], total: int) -> Iterator[Array]:
    """Pass the pieces through, counting the items along their last axis."""
    began, done = time.monotonic(), 0
    for piece in pieces:
        yield piece
        done += piece.shape[-1]
        if done < total and time.monotonic() - began > PATIENCE:
            break
    else:
        return
    with warnings.catch_warnings(action="ignore"):
        from tqdm.auto import tqdm
    with tqdm(total=total, initial=done, leave=False, unit="", desc="bootlab") as bar:
        for piece in pieces:
            yield piece
            bar.update(piece.shape[-1])
