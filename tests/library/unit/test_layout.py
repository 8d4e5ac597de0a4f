"""Imports point down the layers, and the heavy ones wait until they are needed."""

import ast
import importlib.util
import subprocess
import sys
from pathlib import Path

import pytest
from library.support import each

import bootlab as bl

ROOT = Path(bl.__file__).parent
LAYERS = [
    ["problems", "samples", "row_labels", "inputs", "datasets", "draws", "populations"],
    ["stats", "schemes"],
    ["engine"],
    ["result"],
    ["studies"],
    ["plots"],
    ["explore", "exercises"],
    ["teach"],
    ["cli", "__main__"],
]
HEIGHT = {name: height for height, names in enumerate(LAYERS) for name in names}


def imported_parts(path):
    """Yield each part of bootlab that a file imports, unless a `plot` method does so."""
    package = ".".join(("bootlab", *path.relative_to(ROOT).parts[:-1]))
    waiting = [ast.parse(path.read_text(encoding="utf-8"))]
    while waiting:
        node, names = waiting.pop(), []
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            module = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            names = [f"{module}.{alias.name}" for alias in node.names]
        elif not (isinstance(node, ast.FunctionDef) and node.name == "plot"):
            waiting.extend(ast.iter_child_nodes(node))
        yield from (name.split(".")[1] for name in names if name.startswith("bootlab."))


def test_imports_point_down():
    upward = []
    for path in ROOT.rglob("*.py"):
        part = path.relative_to(ROOT).parts[0].removesuffix(".py")
        if part != "__init__":
            above = {name for name in imported_parts(path) if HEIGHT.get(name, 4) > HEIGHT[part]}
            upward += [(path.name, name) for name in above]
    assert upward == []


def test_a_first_interval_loads_nothing_heavy():
    script = """
import sys, bootlab as bl
heavy = {"matplotlib", "ipywidgets", "pandas", "scipy.stats"}
assert not heavy & set(sys.modules), heavy & set(sys.modules)
print(bl.bootstrap([5, 2, 2, 9, 7, 4, 1], bl.stats.mean, rng=0).interval())
assert not heavy & set(sys.modules), heavy & set(sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_every_public_name_has_a_docstring():
    assert [name for name in bl.__all__ if not getattr(bl, name).__doc__] == []


@each("name", bl.datasets.names())
def test_a_data_set_is_complete_credited_and_fresh(name):
    frame = bl.datasets.load(name)
    assert not frame.isna().any(axis=None)
    assert "Source" in bl.datasets.describe(name)
    frame["mine"] = 0
    assert "mine" not in bl.datasets.load(name)


def test_the_law_schools():
    law, population = bl.datasets.load("law"), bl.datasets.load("law82")
    assert law.lsat.corr(law.gpa) == pytest.approx(0.776, abs=5e-4)
    assert population.lsat.corr(population.gpa) == pytest.approx(0.76, abs=5e-3)
