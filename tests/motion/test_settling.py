from hypothesis import given
from hypothesis import strategies as st
from support import load

from grove_ui.core.widget import element_of
from grove_ui.scene.scene import PARENT

SCREEN = """
state: {on: true, big: false, rows: [1, 2]}
styles:
  .box: {width: 20, height: 20, border_width: 1, transition: [all 0.3s, scale spring]}
  .big: {width: 40, scale: 2, background: red, color: blue, animation: shake 0.5s 0.1s 2}
root:
  type: panel
  children:
    - type: panel
      id: box
      if: on
      class: box ${'big' if big else ''}
      enter: pop_in
      exit: [fade_out 0.4s, slide_out]
      children:
        - {type: text, for: row in rows, text: "${row}", class: box, enter: spin, exit: pop_out}
"""
STEPS = st.one_of(
    st.tuples(st.sampled_from(["on", "big", "reduced_motion"]), st.booleans()),
    st.tuples(st.just("rows"), st.lists(st.integers(1, 4), unique=True)),
    st.tuples(st.just("theme"), st.sampled_from(["dark", "light"])),
    st.tuples(st.just("animate"), st.sampled_from(["pulse", "shake 1s 0.1s", "fade_in"])),
    st.tuples(st.just("reload"), st.none()),
)


def picture(ui):
    rows = ui.scene.nodes.array.copy()
    rows[:, PARENT] = 0
    return [
        (widget.rect, rows[element_of(widget).scene_index].tolist()) for widget in ui.root.walk()
    ]


def test_once_motion_ends_the_ui_equals_a_fresh_one(tmp_path):
    @given(st.lists(st.tuples(STEPS, st.sampled_from([None, 0, 0.05, 0.3])), max_size=20))
    def check(steps):
        ui = load(tmp_path, SCREEN)
        for (name, value), dt in steps:
            if name == "animate":
                ui["box"].animate(value)
            elif name == "reload":
                ui.reload()
            else:
                setattr(ui if name in ("theme", "reduced_motion") else ui.state, name, value)
            if dt is not None:
                ui.update(dt)
        ui.theme = "dark"
        for _ in range(4):
            ui.update(9)
        state = {"on": ui.state.on, "big": ui.state.big, "rows": list(ui.state.rows)}
        fresh = load(tmp_path, SCREEN, state=state)
        fresh.update(9)
        assert picture(ui) == picture(fresh)
        assert (ui.busy, ui.errors) == (False, [])

    check()
