"""Start-up code (PYTHONSTARTUP) for the kernels that save or check a notebook's outputs.

Whether a progress bar appears depends on the machine's speed, so it cannot be a saved output.
"""

from bootlab.engine import progress

progress.PATIENCE = float("inf")
del progress
