import os

import pytest

from retold.documents import limits
from retold.documents.intake import gather
from retold.errors import RetoldError, UnreadableError
from tests.documents.builders import zipped


@pytest.fixture
def write(tmp_path):
    def write(name, data=b"text"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
        return path

    return write


def names(items):
    return [item.name for item in items]


def test_a_folder_is_walked_in_order_without_litter(write, tmp_path):
    for name in ("b.TXT", "a/z.md", ".DS_Store", "__MACOSX/._b.txt", "~$essay.docx", "a/Thumbs.db", ".git/HEAD"):
        write(name)
    (tmp_path / "a" / "loop").symlink_to(tmp_path)
    items = gather([tmp_path])
    assert [(item.name, item.suffix, item.work) for item in items] == [("z.md", ".md", None), ("b.TXT", ".txt", None)]
    assert items[0].load() == b"text"


def test_names_grow_only_as_far_as_they_must(write, tmp_path):
    for name in ("ann/essay.txt", "bo/essay.txt", "bo/notes.txt"):
        write(name)
    assert names(gather([tmp_path])) == ["ann/essay.txt", "bo/essay.txt", "notes.txt"]
    assert names(gather([tmp_path / "bo"], taken={"essay.txt"})) == ["bo/essay.txt", "notes.txt"]


def test_a_file_named_twice_is_one_item_with_one_origin(write, tmp_path):
    path = write("class/essay.txt")
    (tmp_path / "link.txt").symlink_to(path)
    (item,) = gather([path, path.parent, tmp_path / "link.txt"])
    assert item.origin == gather([tmp_path / "link.txt"])[0].origin


@pytest.mark.parametrize(
    "layout", ["{}_assignsubmission_file/{}", "{}_assignsubmission_file_/{}", "{}_assignsubmission_file_{}"]
)
def test_one_students_files_in_a_moodle_download_are_one_work(write, layout):
    files = [("Ann Lee_12", "essay.txt"), ("Ann Lee_12", "notes.txt"), ("Ann Lee_13", "essay.txt")]
    members = {layout.format(*file): file[1] for file in files}
    members["Ann Lee_13_assignsubmission_onlinetext/onlinetext.html"] = "online"
    items = gather([write("all.zip", zipped(members))])
    assert [item.work for item in items] == ["Ann Lee_12", "Ann Lee_12", "Ann Lee_13", "Ann Lee_13"]
    assert {item.name: item.load().decode() for item in items} == members


@pytest.mark.parametrize("wrapper", [None, "", "class/"])
def test_by_folder_makes_each_subfolder_one_work(write, tmp_path, wrapper):
    files = ["ann/a.txt", "ann/drafts/b.txt", "bo/c.txt", "loose.txt"]
    if wrapper is None:
        for name in files:
            write(name)
    else:
        write("all.zip", zipped({wrapper + name: "text" for name in files}))
    items = gather([tmp_path], by_folder=True)
    assert names(items) == files
    assert items[0].work == items[1].work != items[2].work
    assert items[3].work is None


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Müller Übung.txt", "cp850"),
        ("Сочинение Иванова.txt", "cp866"),
        ("Čačić – esej.txt", "utf-8"),
        ("山田さんの作文.txt", "cp932"),
    ],
)
def test_zip_names_in_other_encodings_are_readable(write, name, encoding):
    raw = name.encode(encoding)
    data = zipped({"x" * len(raw): "text"}).replace(b"x" * len(raw), raw)
    (item,) = gather([write("all.zip", data)])
    assert (item.name, item.load()) == (name, b"text")


def test_odd_names_are_safe_and_unique(write):
    items = gather([write("all.zip", zipped({"a\x1b.txt": "1", "a\x07.txt": "2", "../..\\b.txt": "3"}))])
    assert len(set(names(items))) == 3
    assert all(name.isprintable() and ".." not in name for name in names(items))


def locked_zip():
    data = bytearray(zipped({"essay.txt": "text"}))
    data[data.index(b"PK\x01\x02") + 8] |= 1
    return bytes(data)


BAD_ZIPS = {
    "damaged": lambda: zipped({"essay.txt": "text"})[:40],
    "locked": locked_zip,
    "empty": lambda: zipped({}),
    "too_many_files": lambda: zipped({f"{number}.txt": "" for number in range(limits.MAX_ZIP_FILES + 1)}),
    "zip_bomb": lambda: zipped({f"{number}.txt": bytes(limits.MAX_BYTES // 4) for number in range(5)}),
}


@pytest.mark.parametrize("code", BAD_ZIPS)
def test_a_bad_zip_is_one_item_that_fails_with_the_cause(write, code):
    bad, good = gather([write("all.zip", BAD_ZIPS[code]()), write("essay.txt")])
    with pytest.raises(UnreadableError) as caught:
        bad.load()
    assert (bad.name, caught.value.code, good.load()) == ("all.zip", code, b"text")


def test_files_that_cannot_be_loaded_say_why(write, tmp_path):
    (tmp_path / "a.txt").symlink_to(tmp_path / "gone")
    os.mkfifo(tmp_path / "b.txt")
    os.truncate(write("c.txt"), limits.MAX_BYTES + 1)
    for item, code in zip(gather([tmp_path]), ("inaccessible", "unsupported", "too_large"), strict=True):
        with pytest.raises(UnreadableError) as caught:
            item.load()
        assert caught.value.code == code


def test_a_missing_path_is_an_error(tmp_path):
    with pytest.raises(RetoldError, match="no file or folder"):
        gather([tmp_path / "missing"])
