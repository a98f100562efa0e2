"""An image's `src`: what it reads back as, and how often a vector is rasterised."""

from support import load, write

from grove_ui.paint import svg


def test_a_file_reads_back_as_it_was_written(tmp_path):
    write(tmp_path / "art/dot.svg", '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 4"/>')
    assert load(tmp_path, "root: {type: image, src: art/dot.svg}").root.src == "art/dot.svg"


def test_a_large_vector_is_not_rasterised_for_each_size_that_it_passes(tmp_path, monkeypatch):
    write(tmp_path / "map.svg", '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 4"/>')
    ui = load(tmp_path, "root: {type: image, src: map.svg, width: 300}")
    widths, rasterise = [], svg.rasterise
    monkeypatch.setattr(
        svg, "rasterise", lambda *given: widths.append(given[1]) or rasterise(*given)
    )
    for width in range(301, 361):
        ui.root.width = width
        ui.update(1 / 60)
    assert widths == [301]
    ui.update(0.3)
    assert widths == [301, 360] and not ui.busy
