"""Reading what a platform exports."""

import unicodedata

import pytest
from teach.made_up import save, zipped

from bootlab.teach import exports


def read(export):
    return {path: problem or content for path, content, problem in exports.entries(export)}


def test_a_zip_and_its_folder_are_alike(tmp_path):
    files = {
        unicodedata.normalize("NFD", "José_1_assignsubmission_file/a.ipynb"): b"1",
        "b.ZIP": zipped({"in/c.zip": zipped({"d.ipynb": b"2"}), "__MACOSX/in/._c.zip": b"junk"}),
        ".ipynb_checkpoints/a-checkpoint.ipynb": b"junk",
        ".DS_Store": b"junk",
    }
    expected = {"José_1_assignsubmission_file/a.ipynb": b"1", "b.ZIP/in/c.zip/d.ipynb": b"2"}
    assert read(save(tmp_path / "folder", files)) == expected
    assert read(save(tmp_path, {"all.zip": zipped(files)}) / "all.zip") == expected


def test_names_from_macos_keep_their_accents(tmp_path):
    unflagged = zipped({"JosXX.ipynb": b"1"}).replace(b"XX", "é".encode())
    assert list(read(save(tmp_path, {"a.zip": unflagged}) / "a.zip")) == ["José.ipynb"]


def test_names_in_an_old_encoding_get_a_message(tmp_path):
    save(tmp_path, {"a.zip": zipped({"JosXX.ipynb": b"1"}).replace(b"XX", b"\x82e")})
    with pytest.raises(ValueError, match="not UTF-8"):
        read(tmp_path / "a.zip")


def test_a_name_is_never_used_as_a_path(tmp_path):
    save(tmp_path / "in", {"a.zip": zipped({"../up.ipynb": b"1", "a\\b\x1b.ipynb": b"2"})})
    assert read(tmp_path / "in" / "a.zip") == {"../up.ipynb": b"1", "a/b .ipynb": b"2"}
    assert [path.name for path in tmp_path.rglob("*")] == ["in", "a.zip"]


def test_links_are_listed_and_not_followed(tmp_path):
    save(tmp_path, {"outside/file": b"1", "in/a": b"2"})
    try:
        (tmp_path / "in" / "b").symlink_to(tmp_path / "outside" / "file")
        (tmp_path / "in" / "c").symlink_to(tmp_path / "outside")
    except OSError:
        pytest.skip("this account cannot make links")
    found = read(tmp_path / "in")
    assert set(found) == {"a", "b", "c"}
    assert "link" in found["b"] and "link" in found["c"]


def test_one_bad_file_costs_no_other(tmp_path, monkeypatch):
    monkeypatch.setattr(exports, "MAX_FILE", 5000)
    deep = b"1"
    for _ in range(5):
        deep = zipped({"z.zip": deep})
    files = {"big": bytes(5001), "cut.zip": zipped({"a": b"1"})[:30], "deep.zip": deep, "ok": b"1"}
    big, cut, nested, fine = read(save(tmp_path, {"a.zip": zipped(files)}) / "a.zip").values()
    assert "larger than" in big and "cannot be read" in cut and "other zips" in nested
    assert fine == b"1"


@pytest.mark.parametrize("limit", ["MAX_FILES", "MAX_TOTAL"])
def test_too_much_is_refused_even_inside_a_zip(tmp_path, monkeypatch, limit):
    inner = zipped({str(i): bytes(1000) for i in range(6)})
    monkeypatch.setattr(exports, limit, {"MAX_FILES": 5, "MAX_TOTAL": 5000}[limit])
    with pytest.raises(ValueError, match="in parts"):
        read(save(tmp_path, {"inner.zip": inner}))
