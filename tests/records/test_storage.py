import errno
import os
from pathlib import Path
from types import SimpleNamespace

import pytest

from referee.records.storage import (
    NewerFormatError,
    StorageError,
    check_format,
    check_output,
    csv_text,
    read_text,
    replacing,
    write_text,
)

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links and devices")


@pytest.fixture
def kept(tmp_path):
    path = tmp_path / "kept.txt"
    path.write_text("earlier", encoding="utf-8")
    return path


@pytest.mark.parametrize(
    ("code", "message"), [(errno.ENOSPC, "disk is full"), (errno.EROFS, "read-only")]
)
def test_a_failed_write_leaves_the_earlier_file_and_nothing_else(kept, code, message):
    with pytest.raises(StorageError, match=message), replacing(kept) as draft:
        draft.write_text("half", encoding="utf-8")
        raise OSError(code, "")
    assert [path.read_text(encoding="utf-8") for path in kept.parent.iterdir()] == ["earlier"]


@pytest.mark.parametrize(
    ("name", "message"),
    [("absent/out.csv", "folder does not exist"), (".", "is a folder"), ("kept.txt", "overwrite")],
)
def test_a_bad_output_is_refused(kept, name, message):
    with pytest.raises(StorageError, match=message):
        check_output(kept.parent / name, None, kept)


@posix_only
@pytest.mark.parametrize("link", [Path.symlink_to, Path.hardlink_to])
def test_an_output_may_not_be_a_link_to_an_input(kept, link):
    output = kept.with_name("other.txt")
    link(output, kept)
    with pytest.raises(StorageError, match="overwrite"):
        check_output(output, kept)


@posix_only
def test_writing_keeps_links_and_permissions(kept):
    kept.chmod(0o640)
    link = kept.with_name("link.txt")
    link.symlink_to(kept)
    write_text(link, "Zoë")
    assert (read_text(kept), kept.stat().st_mode & 0o777) == ("Zoë", 0o640)


def test_a_newer_format_is_refused(kept):
    check_format(kept, 1, known=1)
    with pytest.raises(NewerFormatError, match="Update"):
        check_format(kept, 2, known=1)


def test_text_is_no_formula_and_numbers_stay_numbers():
    assert csv_text([["=1+1", " @a", "A, B", -2, None]]) == "'=1+1,' @a,\"A, B\",-2,\n"


def test_a_folder_that_refuses_is_tried_only_once(tmp_path, monkeypatch):
    """On Windows a folder passes for writable whatever its permissions, and then refuses."""
    tries = []

    def refuse(path, *_, **__):
        tries.append(path)
        assert len(tries) == 1
        raise PermissionError(errno.EACCES, "Access is denied")

    as_windows = {"name": "nt", "open": refuse}
    with monkeypatch.context() as windows, pytest.raises(StorageError, match="read-only"):
        windows.setattr("tempfile._os", SimpleNamespace(**vars(os) | as_windows))
        windows.setattr("os.open", refuse)
        check_output(tmp_path / "out.csv")
