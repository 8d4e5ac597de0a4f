"""Files of the course folder: written whole or not at all, and read with their version."""

import hashlib
import json
from pathlib import Path
from typing import Any

FORMAT = 1


def fingerprint(*parts: object) -> str:
    """Return a short name for some content. No spreadsheet takes it for a number or a date."""
    return "k" + hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:14]


def replace(path: Path, content: bytes) -> None:
    """Write a file so that an interruption leaves the old one whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.tmp")
    draft.write_bytes(content)
    try:
        draft.replace(path)
    except PermissionError as error:
        draft.unlink()
        raise ValueError(f"{path} cannot be written. If it is open, close it first.") from error


def write_json(path: Path, content: dict[str, Any]) -> None:
    """Store `content` with the format's version."""
    replace(path, (json.dumps({"format": FORMAT, **content}, indent=1) + "\n").encode())


def read_json(path: Path) -> dict[str, Any]:
    """Return what `write_json` stored; nothing if there is no such file."""
    if not path.exists():
        return {}
    try:
        content = json.loads(path.read_bytes())
        newer = content.pop("format") > FORMAT
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise ValueError(f"{path} is damaged ({error}). Mend it or restore a copy.") from error
    if newer:
        raise ValueError(f"{path} was written by a newer bootlab. Upgrade bootlab to open it.")
    return content
