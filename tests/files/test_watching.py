import gc
import shutil
import threading

import pytest
from support import write

from grove_ui.document.assets import Assets
from grove_ui.document.watch import Watcher


class Watch:
    def __init__(self, *paths, roots=None):
        self.assets, self.woken = Assets(roots), threading.Event()
        for path in paths:
            self.assets.stamp(str(path))
        self.watcher = Watcher(self.assets, self.woken.set)

    def next(self):
        while self.woken.wait(10):
            self.woken.clear()
            if changed := self.watcher.take():
                return changed
        return None

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.watcher.close()


def watching():
    return [thread for thread in threading.enumerate() if thread.name == "grove-ui-watch"]


def test_every_way_of_saving_is_seen(tmp_path):
    path = write(tmp_path / "a.yaml", "one")
    with Watch(path) as watch:
        path.write_text("before the watch has started")
        assert watch.next() == {str(path)}
        for text in "by rename", "and by rename again":
            write(tmp_path / "a.yaml~", text).replace(path)
            assert watch.next() == {str(path)}
        path.write_text("in place")
        assert watch.next() == {str(path)}
        path.unlink()
        assert watch.next() == {str(path)}


def test_files_and_folders_that_come_later_are_seen(tmp_path):
    later = tmp_path / "art/icons/a.png"
    with Watch() as watch:
        watch.assets.stamp(str(later))
        write(later, "new")
        assert watch.next() == {str(later)}
        shutil.rmtree(tmp_path / "art", ignore_errors=True)  # Windows keeps a watched folder
        assert watch.next() == {str(later)}
        write(later, "back again")
        assert watch.next() == {str(later)}


def test_a_file_that_was_read_again_is_not_reported(tmp_path):
    first, second = write(tmp_path / "a", "a"), write(tmp_path / "b", "b")
    with Watch(first, second) as watch:
        first.write_text("changed")
        second.write_text("changed")
        watch.assets.read(str(first))
        assert watch.next() == {str(second)}


def test_an_override_that_arrives_in_another_layer_is_seen(tmp_path):
    path = write(tmp_path / "base/a.yaml", "base")
    (tmp_path / "mod").mkdir()
    with Watch(path, roots=[tmp_path / "base", tmp_path / "mod"]) as watch:
        write(tmp_path / "mod/a.yaml", "mod")
        assert watch.next() == {str(path)}


@pytest.mark.parametrize("closed", [True, False])
def test_the_thread_ends_with_its_watcher(closed):
    gc.collect()
    before = watching()
    watcher = Watcher(Assets())
    assert len(watching()) == len(before) + 1
    if closed:
        watcher.close()
        watcher.close()
    else:
        del watcher
    assert watching() == before
