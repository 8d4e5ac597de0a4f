"""The widgets of an explorer: controls above, the picture, and words below."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape

import ipywidgets as widgets
from traitlets import Unicode

_CSS = """<style>
.bootlab { --zoom: 1; }
.bootlab.bootlab-large { --zoom: 1.4; }
.bootlab {
  --jp-widgets-font-size: calc(13px * var(--zoom));
  --jp-widgets-inline-height: calc(28px * var(--zoom));
  --jp-widgets-slider-handle-size: calc(16px * var(--zoom));
  width: calc(840px * var(--zoom)); max-width: 100%; overflow: visible;
}
.bootlab .bootlab-controls {
  display: grid; column-gap: 16px; overflow: visible;
  grid-template-columns: repeat(auto-fit, minmax(calc(300px * var(--zoom)), 1fr));
}
.bootlab .bootlab-controls > * { width: auto; }
.bootlab .bootlab-controls > .jupyter-button { grid-column: -2; justify-self: end; padding: 0 2em; }
.bootlab .bootlab-controls .widget-label { width: auto; min-width: 10.5em; text-align: left; }
.bootlab .bootlab-controls .widget-checkbox .widget-label { min-width: 0; }
.bootlab .widget-readout { min-width: 4.5em; text-align: right; pointer-events: none; }
.bootlab .noUi-handle:focus-visible { outline: 2px solid var(--jp-brand-color1, #0072B2); }
.bootlab img { width: 100%; height: auto; margin: 2px 0; }
.bootlab.bootlab-failed img { opacity: 0.15; }
.bootlab .widget-html-content { font-size: calc(14px * var(--zoom)); line-height: 1.4; }
.bootlab .widget-html-content p { margin: 0 0 0.2em; overflow-wrap: anywhere; }
.bootlab .widget-html-content p:first-child { min-height: 2.8em; }
.bootlab .widget-html-content pre {
  margin: 0; padding: 0.5em; font-size: 0.9em; line-height: 1.3; white-space: pre-wrap;
  background: var(--jp-layout-color2, #eee); user-select: all;
}
.bootlab [role=alert] { color: var(--jp-error-color1, #b00020); font-weight: bold; }
</style>"""


class _Picture(widgets.Image):
    # The front end shows a tooltip, our text alternative, only if the description is empty.
    description = Unicode("").tag(sync=True)


class View:
    """Lays out the controls, and shows what it is given."""

    def __init__(self, controls: Sequence[widgets.DOMWidget]) -> None:
        self.image = _Picture(format="png")
        self.words = widgets.HTML()
        bar = widgets.Box(list(controls))
        bar.add_class("bootlab-controls")
        css = widgets.HTML(_CSS, layout={"display": "none"})
        self.box = widgets.VBox([css, bar, self.image, self.words])
        self.box.add_class("bootlab")

    def show(self, png: bytes, reading: str, notes: Sequence[str], code: str) -> None:
        """Show a new picture with its words."""
        with self.image.hold_sync():
            self.image.value, self.image.tooltip = png, reading
        lines = [f'<p role="status">{escape(reading)}</p>', *(f"<p>{escape(n)}</p>" for n in notes)]
        self.words.value = "".join(lines) + (f"<pre>{escape(code)}</pre>" if code else "")
        self.box.remove_class("bootlab-failed")

    def fail(self, message: str) -> None:
        """Show an error, and fade the picture, which no longer matches the controls."""
        self.words.value = f'<p role="alert">{escape(message)}</p>'
        self.image.tooltip = message
        self.box.add_class("bootlab-failed")

    def enlarge(self, large: bool) -> None:
        """Switch between laptop and projector size."""
        (self.box.add_class if large else self.box.remove_class)("bootlab-large")

    def close(self) -> None:
        """Free every widget."""
        for widget in (*self.box.children[1].children, *self.box.children, self.box):
            for part in (widget.layout, getattr(widget, "style", None), widget):
                if part is not None:
                    part.close()
