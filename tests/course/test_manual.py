"""The Python examples of the README and the library's manual run as they are written."""

import re
from pathlib import Path

import matplotlib
import pytest

import bootlab as bl

ROOT = Path(__file__).parents[2]
PAGES = ["index", "choosing", "default-interval", "large-jobs", "coming-from", "architecture"]


@pytest.mark.filterwarnings("error::bootlab.BootstrapWarning")
@pytest.mark.parametrize("page", ["README", *(f"docs/{name}" for name in PAGES)])
def test_the_examples_run(page):
    matplotlib.use("agg")
    text = (ROOT / f"{page}.md").read_text(encoding="utf-8")
    examples = re.findall(r"^```python\n(.*?)^```", text, flags=re.DOTALL | re.MULTILINE)
    assert examples
    exec("\n".join(examples), {"__name__": "example"})


def test_the_reference_lists_every_public_name():
    text = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    assert [name for name in bl.__all__ if not re.search(rf"[ .]{name}\b", text)] == []
    assert [name for name in bl.stats.__all__ if name.replace("_", "") not in _bare(text)] == []


def _bare(text):
    return text.lower().replace("_", "")


def test_every_data_set_is_credited():
    page = (ROOT / "docs/data.md").read_text(encoding="utf-8")
    notice = (ROOT / "bootlab/datasets/NOTICE.txt").read_text(encoding="utf-8")
    for name in bl.datasets.names():
        assert f"| `{name}` | {len(bl.datasets.load(name)):,} |" in page
        assert f"{name}.csv" in notice
