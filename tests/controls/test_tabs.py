from playing import focused_id, open_layer, play
from support import write

from grove_ui.authoring import has_state

TABS = """
state: {page: 0, admin: false, extra: [], name: Audio}
root:
  type: panel
  children:
    - type: tabs
      id: tabs
      bind: page
      on_change: note(event.value)
      children:
        - {type: panel, id: video, title: Video, children: [{type: button, id: v}]}
        - type: panel
          id: audio
          title: ${name}
          display: grid
          children: [{type: button, id: a}]
        - {type: panel, id: online, title: Online, disabled: true}
        - {type: text, id: admin, title: Admin, if: admin}
        - {type: text, for: x in extra, title: "${x}"}
"""


def shown(ui):
    ui.update(0)
    return [page.id for page in ui["tabs"].children if page.is_shown]


def titles(ui):
    ui.update(0)
    return [label.text for label in ui["tabs"].parts("label")]


def test_by_mouse(tmp_path):
    ui, pilot, notes = play(tmp_path, TABS)
    assert shown(ui) == ["video"]
    tabs = ui["tabs"].parts("tab")
    pilot.click(tabs[1])
    pilot.click(tabs[2])
    assert (shown(ui), notes, ui["audio"].display) == (["audio"], [1], "grid")
    assert [has_state(tab, "selected") for tab in tabs] == [False, True, False]


def test_by_keys(tmp_path):
    ui, pilot, notes = play(tmp_path, TABS)
    pilot.press("tab", "right", "right", "down")
    assert focused_id(ui) == "a"
    pilot.press("ctrl+tab")
    assert notes == [1, 0] and focused_id(ui) == "v"


def test_shoulder_buttons_work_with_nothing_focused(tmp_path):
    ui, pilot, notes = play(tmp_path, TABS)
    assert pilot.pad("rb", "rb", "lb")
    assert notes == [1, 0, 1] and ui.focused is None


def test_a_modal_on_a_page_keeps_the_shoulder_buttons(tmp_path):
    ui, pilot, notes = play(tmp_path, TABS)
    ui["video"].add(open_layer(ui, {"type": "button"}, modal=True))
    pilot.pad("rb")
    assert not notes


def test_right_to_left(tmp_path):
    ui, pilot, _ = play(tmp_path, TABS)
    ui.root.direction = "rtl"
    pilot.pad("down", "left")
    assert shown(ui) == ["audio"]


def test_a_text_value_names_pages_by_id(tmp_path):
    ui, pilot, _ = play(tmp_path, TABS, state={"page": "audio"})
    assert shown(ui) == ["audio"]
    pilot.pad("lb")
    assert ui.state.page == "video"


def test_the_bar_follows_pages_and_titles(tmp_path):
    ui, _, _ = play(tmp_path, TABS)
    ui.state.update(admin=True, extra=["Mods"], name="Sound", page=3)
    assert (titles(ui), shown(ui)) == (["Video", "Sound", "Online", "Admin", "Mods"], ["admin"])
    ui.state.update(admin=False, extra=[], page=0)
    assert (titles(ui), shown(ui)) == (["Video", "Sound", "Online"], ["video"])
    assert not ui.busy


def test_the_page_survives_a_reload(tmp_path):
    ui, pilot, _ = play(tmp_path, TABS)
    pilot.pad("rb")
    write(tmp_path / "screen.yaml", TABS.replace("title: Video", "title: Screen, display: grid"))
    assert ui.reload()
    assert (titles(ui)[0], shown(ui)) == ("Screen", ["audio"])


def test_tabs_take_the_room_that_a_scrolling_page_needs(tmp_path):
    tabs = "{type: tabs, children: [{type: scroll, id: page, title: Video}]}"
    ui, _, _ = play(tmp_path, f"root: {{type: panel, children: [{tabs}]}}")
    assert ui["page"].rect.y + ui["page"].rect.height == 400


FILES = """
state: {page: 0, files: [One, Two, Three]}
root:
  type: tabs
  id: tabs
  bind: page
  closable: [Two, Three, Four]
  reorderable: true
  on_close: files = [name for name in files if name != event.value]
  on_move: note([event.value, event.old_index, event.index])
  children:
    - {type: text, for: name in files, id: "${name}", title: "${name}"}
"""


def test_a_dragged_tab_keeps_its_place_as_pages_come_and_go(tmp_path):
    ui, pilot, notes = play(tmp_path, FILES)
    pilot.drag(ui["tabs"].parts("label")[0], (500, 20))
    assert (titles(ui), shown(ui), notes) == (["Two", "Three", "One"], ["One"], [["One", 0, 2]])
    pilot.click(ui["tabs"].parts("label")[1])
    assert ui.state.page == 2
    ui.state.files = ["One", "Three", "Four"]
    assert titles(ui) == ["Three", "One", "Four"]
    ui.state.files = ["Four", "One", "Three"]
    assert (titles(ui), shown(ui)) == (["Four", "One", "Three"], ["Three"])


def test_a_program_may_follow_a_move_in_its_own_list(tmp_path):
    ui, pilot, _ = play(tmp_path, FILES)
    files = ui.state.files
    ui["tabs"].on("move", lambda event: files.insert(event.index, files.pop(event.old_index)))
    pilot.press("tab", "alt+right")
    assert titles(ui) == files == ["Two", "One", "Three"] and ui.state.page == 1


def test_tabs_close_by_cross_middle_button_and_key(tmp_path):
    ui, pilot, _ = play(tmp_path, FILES, state={"files": ["One", "Two", "Three", "Four"]})
    pilot.click(ui["tabs"].parts("close")[0])
    pilot.click(ui["tabs"].parts("tab")[1], "middle")
    pilot.press("delete", "right", "delete")
    assert titles(ui) == ["One"] == shown(ui)


def test_a_pad_moves_and_closes_tabs_by_their_menu(tmp_path):
    ui, pilot, _ = play(tmp_path, FILES)
    pilot.pad("down", "y", "a")
    assert titles(ui) == ["Two", "One", "Three"]
    pilot.pad("left", "y", "a")
    assert titles(ui) == ["One", "Three"]
