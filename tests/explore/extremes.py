"""The settings at which every explorer is tested and looked at."""

from itertools import product


def one_at_a_time(explorer):
    """Yield each slider's two ends and every other option, the rest being at their defaults."""
    for name, control in explorer.controls.items():
        ends = (control.options[0], control.options[-1])
        for value in ends if control.kind == "slider" else control.options:
            if value != control.value:
                yield {name: value}


def corners(explorer):
    """Yield every combination of the sliders' ends."""
    sliders = {name: c.options for name, c in explorer.controls.items() if c.kind == "slider"}
    for ends in product(*[(options[0], options[-1]) for options in sliders.values()]):
        yield dict(zip(sliders, ends, strict=True))


def everything(explorer):
    """Yield every corner under the defaults and under each other option."""
    lists = [{}] + [
        change
        for change in one_at_a_time(explorer)
        if explorer.controls[next(iter(change))].kind != "slider"
    ]
    for option, corner in product(lists, corners(explorer)):
        yield option | corner
