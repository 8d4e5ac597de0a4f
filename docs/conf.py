"""Build the manual and the lectures as a website:  sphinx-build -W -c docs . build/site

The source folder is the repository itself, so a relative link means the same here as on GitHub.
Notebooks are shown with their saved outputs; nothing is run.
"""

import json
import re
from importlib import metadata
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from myst_parser.mdit_to_docutils.base import default_slugify

project = "bootlab"
author = "the bootlab authors"
copyright = author
release = metadata.version("bootlab")

extensions = [
    "myst_nb",
    "sphinx.ext.autodoc",
    "sphinx.ext.napoleon",
    "sphinx.ext.viewcode",
    "sphinx-mathjax-offline",
]
root_doc = "docs/index"
include_patterns = ["docs/**.md", "notebooks/[0-9][0-9]-*.ipynb", "notebooks/*/[0-9][0-9]-*.ipynb"]
exclude_patterns = [".*", "**/.*", "site", "build"]

html_theme = "furo"
html_title = "bootlab"
html_copy_source = False

myst_enable_extensions = ["amsmath", "colon_fence", "deflist", "dollarmath", "html_image"]
myst_dmath_double_inline = True  # Jupyter allows $$...$$ within a paragraph
myst_heading_anchors = 4

nb_execution_mode = "off"
nb_render_markdown_format = "myst"
nb_mime_priority_overrides = [("html", "application/vnd.jupyter.widget-view+json", None)]

default_role = "code"
autodoc_member_order = "bysource"
autodoc_typehints = "none"  # the docstrings give the types, in words
napoleon_google_docstring = False
napoleon_use_ivar = True

SECTION_LINK = re.compile(r"(\]\((?:[^()\s:]+\.ipynb)?#)([^)\s]+)")
RUN_IT = (
    "This page is a still copy. To work with it, {{download}}`download the "
    "notebook <{name}.ipynb>` and [set up bootlab](/docs/install.md)."
)


def adapt_notebook(app, docname, source):
    """Translate what is Jupyter's own in a notebook, and add a link to download it."""
    if not docname.startswith("notebooks/"):
        return
    notebook = json.loads(source[0])
    path = PurePosixPath(docname)
    if path.parent.name != "notebooks":  # exercises and solutions are reached by links
        notebook["metadata"]["orphan"] = True
    for cell in notebook["cells"]:
        if cell["cell_type"] == "markdown":
            cell["source"] = SECTION_LINK.sub(_myst_anchor, "".join(cell["source"]))
        pictures = [out.get("metadata", {}).get("image/png", {}) for out in cell.get("outputs", [])]
        if alt := " ".join(dict.fromkeys(filter(None, (p.get("alt") for p in pictures)))):
            cell["metadata"].setdefault("mystnb", {})["image"] = {"alt": alt}
    note = f"```{{tip}}\n{RUN_IT.format(name=path.name)}\n```"
    tip = {"cell_type": "markdown", "id": "download", "metadata": {}, "source": note}
    notebook["cells"].insert(1, tip)
    source[0] = json.dumps(notebook)


def _myst_anchor(link):
    """Jupyter's anchors keep a heading's capitals and punctuation; MyST's do not."""
    return link[1] + default_slugify(unquote(link[2]))


def write_front_page(app, error):
    """Send a reader who opens the site's own address to the manual's first page."""
    if error is None and app.builder.format == "html":
        Path(app.outdir, "index.html").write_text(
            '<!doctype html><meta http-equiv="refresh" content="0; url=docs/index.html">'
            '<title>bootlab</title><a href="docs/index.html">bootlab</a>\n'
        )


def setup(app):
    app.connect("source-read", adapt_notebook)
    app.connect("build-finished", write_front_page)
