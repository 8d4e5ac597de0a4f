"""``bootlab binder``: print links that launch one fixed version of the course on Binder."""

import argparse
import re
import shutil
import subprocess
import sys
from pathlib import PurePosixPath
from urllib.parse import quote, urlsplit

from bootlab.cli import _course

BINDER = "https://mybinder.org"


def register(subparsers: argparse._SubParsersAction) -> None:
    """Add the ``binder`` command."""
    parser = subparsers.add_parser(
        "binder",
        help="print a Binder badge and a launch link for each lecture",
        description="Print, as Markdown, a Binder badge and a launch link for each lecture. They "
        "are pinned to a tag or a commit, so that a class stays on one version.",
    )
    parser.add_argument(
        "url", nargs="?", metavar="URL", help="the public repository (default: this clone's remote)"
    )
    parser.add_argument("--ref", help="a tag or commit (default: the one that is checked out)")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    """Print the links."""
    # The clone of some other project says nothing about the course's address or version.
    in_clone = bool(_lectures_at("HEAD"))
    repository = repository_spec(args.url or _remote_url(in_clone))
    if in_clone:
        ref = _pin(args.ref or "HEAD")
        lectures = _lectures_at(ref)
        _note_unpublished_work(ref)
    elif args.ref in (None, "", "HEAD", "main", "master"):
        raise ValueError(
            "name the version with --ref TAG or --ref COMMIT (a branch would change under the "
            "class), or run this in a clone of the course."
        )
    else:
        ref = args.ref
        lectures = [path.stem for path in _course.lectures(_course.packaged_course())]
    if not lectures:
        raise ValueError(f"version {ref} has no lectures in notebooks/.")

    links = [launch_link(repository, ref, lecture) for lecture in lectures]
    print(f"[![Launch the course on Binder]({BINDER}/badge_logo.svg)]({links[0]})\n")
    for lecture, link in zip(lectures, links, strict=True):
        print(f"- [{lecture[:2]} {lecture[3:].replace('-', ' ').capitalize()}]({link})")


def repository_spec(url: str) -> str:
    """Return Binder's name for a repository, without any user name or password in ``url``.

    >>> repository_spec("git@github.com:OWNER/REPO.git")
    'gh/OWNER/REPO'
    """
    url = re.sub(r"^[\w.-]+@([\w.-]+):", r"ssh://\1/", url.strip())  # git's short form of ssh
    url = re.sub(r"^(?=\w[\w-]*(\.[\w-]+)+/)", "https://", url)  # typed without its scheme
    parts = urlsplit(url)
    host = (parts.hostname or "").removeprefix("www.")
    path = parts.path.strip("/")
    if parts.scheme not in ("https", "http", "ssh", "git") or not host or not path:
        raise ValueError(
            "Binder needs the repository's public web address, not a folder or a bare name: "
            "bootlab binder https://HOST/OWNER/REPO"
        )
    if host == "github.com":
        if "/" not in path:
            raise ValueError(f"github.com/{path} names an owner but no repository.")
        owner, name = path.split("/")[:2]  # the rest is a page within the repository
        return f"gh/{quote(owner)}/{quote(name.removesuffix('.git'))}"
    if host == "gitlab.com":
        return f"gl/{quote(path.partition('/-/')[0].removesuffix('.git'), safe='')}"
    is_web = parts.scheme.startswith("http")
    site = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}" if is_web else f"https://{host}"
    return f"git/{quote(f'{site}/{path}', safe='')}"


def launch_link(repository: str, ref: str, lecture: str) -> str:
    """Return the link that starts Binder on one lecture."""
    page = quote(f"lab/tree/notebooks/{lecture}.ipynb", safe="")
    return f"{BINDER}/v2/{repository}/{quote(ref, safe='')}?urlpath={page}"


def _git(*arguments: str) -> list[str]:
    """Return the lines that git prints; none if it fails or is not installed."""
    if shutil.which("git") is None:
        return []
    done = subprocess.run(["git", *arguments], capture_output=True, encoding="utf-8", check=False)
    return done.stdout.splitlines() if done.returncode == 0 else []


def _lectures_at(ref: str) -> list[str]:
    files = map(PurePosixPath, _git("ls-tree", "--full-tree", "--name-only", f"{ref}:notebooks"))
    return [file.stem for file in files if file.match(_course.LECTURE)]


def _remote_url(in_clone: bool) -> str:
    remotes = _git("remote") if in_clone else []
    if not remotes:
        cause = "this clone has no git remote" if in_clone else "this is not a clone of the course"
        raise ValueError(f"{cause}. Give the public address: bootlab binder URL")
    return "".join(_git("remote", "get-url", "origin" if "origin" in remotes else remotes[0]))


def _pin(ref: str) -> str:
    """Return a name for ``ref`` that will not move: a tag if it has one, else its commit."""
    commit = "".join(_git("rev-parse", "--verify", "--end-of-options", f"{ref}^{{commit}}"))
    if not commit:
        raise ValueError(f"this clone has no tag or commit {ref!r}. `git tag` lists the tags.")
    tags = _git("tag", "--points-at", commit)
    if ref in tags:
        return ref
    return tags[-1] if tags and ref == "HEAD" else commit


def _note_unpublished_work(ref: str) -> None:
    if _git("status", "--porcelain", "--untracked-files=no"):
        print("Note: uncommitted changes are not in these links.", file=sys.stderr)
    if _git("tag", "--list", ref) or not _git("branch", "--remotes", "--contains", ref):
        print(f"Note: the links work once {ref} has been pushed.", file=sys.stderr)
