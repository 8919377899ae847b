import subprocess
import sys

import pytest

from wolftable.storage.files import write_file

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX files")


def test_a_write_keeps_a_link_and_the_permissions_and_leaves_no_litter(tmp_path):
    kept, link = tmp_path / "kept", tmp_path / "link"
    kept.touch(mode=0o600)
    link.symlink_to(kept)
    write_file(link, b"new")
    assert (kept.read_bytes(), kept.stat().st_mode & 0o777) == (b"new", 0o600)
    assert sorted(tmp_path.iterdir()) == [kept, link]


def test_a_disk_that_fills_in_mid_write_leaves_the_old_file_whole(tmp_path):
    path = tmp_path / "cards.toml"
    path.write_bytes(b"old")
    script = (
        "import resource, pathlib, sys; from wolftable.storage.files import write_file;"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (9, 9));"
        "write_file(pathlib.Path(sys.argv[1]), bytes(99))"
    )
    command = [sys.executable, "-B", "-c", script, path]
    result = subprocess.run(command, capture_output=True, text=True)
    assert "TableError: Cannot save" in result.stderr
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (b"old", [path])
