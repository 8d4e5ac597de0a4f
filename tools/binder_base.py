"""Print, as pip requirements, the Jupyter that repo2docker puts in an image for binder/."""

import re
from importlib.resources import files
from pathlib import Path

PACKAGES = (
    "ipykernel",
    "ipython",
    "ipywidgets",
    "jupyter_client",
    "jupyter_server",
    "jupyterlab",
    "jupyterlab_widgets",
    "tornado",
)


def main() -> None:
    runtime = (Path(__file__).resolve().parents[1] / "binder/runtime.txt").read_text()
    python = runtime.strip().removeprefix("python-")
    lock = files("repo2docker") / f"buildpacks/conda/environment.py-{python}-linux-64.lock"
    versions = dict(re.findall(r"/([\w-]+)-(\d[\w.]*)-\w+\.(?:conda|tar)", lock.read_text()))
    for name in PACKAGES:
        print(f"{name}=={versions[name]}")


if __name__ == "__main__":
    main()
