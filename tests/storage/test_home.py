import subprocess
import sys

import pytest

from wolftable.core.errors import InputError, TableError
from wolftable.storage.home import Home, find_home
from wolftable.storage.settings import Settings, SettingsFile, load_settings
from wolftable_wiring.build import starter

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX files")


@pytest.fixture(autouse=True)
def _own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("WOLFTABLE_HOME", str(tmp_path))


def test_wolftable_home_holds_everything(tmp_path):
    files = [tmp_path / name for name in ("settings.toml", "cards.toml", "games.sqlite")]
    assert find_home() == Home(*files)


@pytest.mark.skipif(sys.platform != "linux", reason="Linux's folders")
def test_without_it_the_files_are_where_the_installer_expects(tmp_path, monkeypatch):
    for name in ("WOLFTABLE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))
    assert find_home().settings == tmp_path / ".config/wolftable/settings.toml"
    assert find_home().cards == tmp_path / ".local/share/wolftable/cards.toml"


def test_an_emulated_table_shares_no_file_and_no_lock_with_the_real_one(tmp_path):
    real, emulated = find_home(), find_home(emulated=True)
    with real.claim(), emulated.claim():
        assert {path.parent for path in vars(emulated).values()} == {tmp_path / "emulated"}


def test_an_emulated_table_follows_the_real_settings_and_never_changes_them():
    real, emulated = find_home(), find_home(emulated=True)
    real.settings.write_text('volume = 4\n[wiring]\nbuild = "starter"\n')
    SettingsFile(emulated.settings).change(volume=9)
    assert load_settings(real) == Settings(volume=4, build=starter())

    SettingsFile(real.settings).change(day_minutes=2, volume=1)
    assert load_settings(emulated) == Settings(volume=9, day_minutes=2, build=starter())


def test_a_mistake_in_the_real_settings_is_one_for_the_emulated_table_too():
    find_home().settings.write_text("volume = 0")
    assert [each.line for each in SettingsFile(find_home(emulated=True).settings).mistakes] == [1]
    with pytest.raises(InputError, match=r"settings\.toml:\s+Line 1"):
        load_settings(find_home(emulated=True))


def test_a_second_copy_is_refused_until_the_first_is_killed():
    script = (
        "import wolftable.storage.home as h\nwith h.find_home().claim(): print(flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as first:
        first.stdout.readline()
        with pytest.raises(TableError, match="Another wolftable"), find_home().claim():
            pass
        first.kill()
    with find_home().claim(), pytest.raises(TableError), find_home().claim():
        pass


@posix
def test_the_lock_writes_nothing_so_a_read_only_disk_can_hold_it(tmp_path):
    with find_home().claim():
        assert list(tmp_path.iterdir()) == []


def test_a_home_that_cannot_be_made_does_not_stop_the_evening(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("WOLFTABLE_HOME", str(tmp_path / "file" / "home"))
    with find_home().claim():
        assert load_settings() == Settings()
