from collections.abc import Sequence

from playing import play


def test_a_value_that_raises_shows_its_error(tmp_path):
    class Remote(Sequence):
        def __len__(self):
            return 3

        def __getitem__(self, index):
            raise OSError("the server has gone")

    ui, pilot, _ = play(tmp_path, "root: {type: panel}", state={"rows": Remote()})
    panel = ui.inspect().panel
    panel.state["page"] = "state"
    pilot.advance(0.3)
    assert "the server has gone" in panel.state["data"][0]["children"][0]["text"]
