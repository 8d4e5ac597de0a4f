"""``bootlab binder`` prints links that are pinned, and invents no address."""

import subprocess

import pytest

from bootlab.cli import _course, main
from bootlab.cli.binder import repository_spec

URL = "https://github.com/OWNER/REPO"


def git(*arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    return subprocess.check_output(["git", *identity, *arguments], text=True).strip()


@pytest.fixture
def no_clone(tmp_path, monkeypatch):
    (tmp_path / "notebooks").mkdir()
    for name in ("00-start-here", "01-monte-carlo", "scratch"):
        (tmp_path / f"notebooks/{name}.ipynb").write_text("{}")
    monkeypatch.setattr(_course, "packaged_course", lambda: tmp_path / "notebooks")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "no-config"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def clone(no_clone):
    git("init", "--quiet", "--initial-branch=main")
    git("add", ".")
    git("commit", "--quiet", "--message=Start")
    git("remote", "add", "origin", "git@github.com:OWNER/REPO.git")
    return git("rev-parse", "HEAD")


@pytest.mark.parametrize(
    ("url", "spec"),
    [
        (URL, "gh/OWNER/REPO"),
        (f"{URL}.git/", "gh/OWNER/REPO"),
        (f"{URL}/tree/main", "gh/OWNER/REPO"),
        ("github.com/OWNER/REPO", "gh/OWNER/REPO"),
        ("ssh://git@github.com/OWNER/REPO.git", "gh/OWNER/REPO"),
        ("https://me:secret@github.com/OWNER/REPO", "gh/OWNER/REPO"),
        ("git@gitlab.com:GROUP/SUB/REPO.git", "gl/GROUP%2FSUB%2FREPO"),
        (
            "https://me:secret@example.org:8443/a.git",
            "git/https%3A%2F%2Fexample.org%3A8443%2Fa.git",
        ),
        ("ssh://git@example.org:22/a.git", "git/https%3A%2F%2Fexample.org%2Fa.git"),
    ],
)
def test_repository_names(url, spec):
    assert repository_spec(url) == spec


@pytest.mark.parametrize(
    "url", ["/srv/course", "../course", "file:///srv/course", r"C:\course", "x"]
)
def test_a_folder_is_not_a_public_address(url):
    with pytest.raises(ValueError, match="public web address"):
        repository_spec(url)


def test_links_come_from_the_remote_and_are_pinned_to_the_commit(clone, capsys):
    assert main(["binder"]) == 0
    printed = capsys.readouterr()
    link = f"https://mybinder.org/v2/gh/OWNER/REPO/{clone}?urlpath=lab%2Ftree%2Fnotebooks%2F"
    assert printed.out.splitlines() == [
        "[![Launch the course on Binder](https://mybinder.org/badge_logo.svg)]"
        f"({link}00-start-here.ipynb)",
        "",
        f"- [00 Start here]({link}00-start-here.ipynb)",
        f"- [01 Monte carlo]({link}01-monte-carlo.ipynb)",
    ]
    assert "pushed" in printed.err


def test_a_tag_is_kept_and_a_branch_becomes_its_commit(clone, capsys):
    git("tag", "spring")
    for arguments, ref in [([], "spring"), (["--ref=spring"], "spring"), (["--ref=main"], clone)]:
        assert main(["binder", *arguments]) == 0
        assert f"/REPO/{ref}?" in capsys.readouterr().out


def test_an_unknown_tag_is_refused(clone, capsys):
    assert main(["binder", "--ref", "sprung"]) == 1
    assert "no tag or commit 'sprung'" in capsys.readouterr().err


def test_without_a_remote_it_asks_for_the_address(clone, capsys):
    git("remote", "remove", "origin")
    assert main(["binder"]) == 1
    assert "no git remote" in capsys.readouterr().err
    assert main(["binder", URL]) == 0
    assert f"/gh/OWNER/REPO/{clone}?" in capsys.readouterr().out


def test_outside_a_clone_it_needs_an_address_and_a_fixed_version(no_clone, capsys):
    for arguments, message in [
        ([], "not a clone"),
        ([URL], "--ref"),
        ([URL, "--ref=main"], "--ref"),
    ]:
        assert main(["binder", *arguments]) == 1
        assert message in capsys.readouterr().err
    assert main(["binder", URL, "--ref", "v1"]) == 0
    assert capsys.readouterr().out.count("/gh/OWNER/REPO/v1?") == 3
