"""An image's `src`: what it reads back as."""

from support import load, write


def test_a_file_reads_back_as_it_was_written(tmp_path):
    write(tmp_path / "art/dot.svg", '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 4"/>')
    assert load(tmp_path, "root: {type: image, src: art/dot.svg}").root.src == "art/dot.svg"
