from types import SimpleNamespace

import pytest
from support import load, write

from grove_ui.testing import Pilot

TREE = "root: {{type: tree, id: t, nodes: '${{nodes}}', {}}}"


def forest():
    swords = {"text": "Swords", "children": ["Short", "Long"]}
    return [{"text": "Arms", "children": [swords, "Bow"]}, {"text": "Food", "icon": "apple"}]


def make(tmp_path, nodes, more=""):
    ui = load(tmp_path, TREE.format(more), size=(300, 300), state={"nodes": nodes, "mark": "!"})
    assert not ui.errors
    return ui, ui["t"], Pilot(ui)


def labels(tree):
    return [row.children[-1].text for row in tree.children]


def test_the_mouse_opens_closes_and_selects(tmp_path):
    nodes = forest()
    _, tree, pilot = make(tmp_path, nodes)
    opened = []
    tree.on("open", lambda event: opened.append(event.value["text"]))
    pilot.click(tree.children[0].children[1])
    assert (labels(tree), tree.value) == (["Arms", "Swords", "Bow", "Food"], None)
    pilot.double_click(tree.children[1])
    assert labels(tree) == ["Arms", "Swords", "Short", "Long", "Bow", "Food"]
    assert (tree.value, opened) == (nodes[0]["children"][0], ["Arms", "Swords"])
    assert [row.children[1].rect.x for row in tree.children[:3]] == [4, 20, 36]
    pilot.click(tree.children[0].children[1])
    assert labels(tree) == ["Arms", "Food"]
    pilot.click(tree.children[0].children[1])
    assert len(tree.children) == 6


@pytest.mark.parametrize(("send", "accept"), [("press", "enter"), ("pad", "a")])
def test_keys_and_pad(tmp_path, send, accept):
    _, tree, pilot = make(tmp_path, forest())
    send = getattr(pilot, send)
    send("down", "right", "right", accept, "down", "down")
    assert tree.value == "Long"
    send("left", "left")
    assert (tree.value["text"], labels(tree)) == ("Swords", ["Arms", "Swords", "Bow", "Food"])


def test_follows_changes_in_place(tmp_path):
    nodes = forest()
    ui, tree, _ = make(tmp_path, nodes)
    tree.expand()
    ui.update(0)
    nodes[0]["children"][0]["children"].reverse()
    nodes[1].update(text="Meals", children=["Stew"])
    ui.update(0)
    assert labels(tree) == ["Arms", "Swords", "Long", "Short", "Bow", "Meals", "Stew"]
    tree.collapse(nodes[0])
    assert labels(tree) == ["Arms", "Meals", "Stew"]
    assert not tree.is_expanded(nodes[0])


def test_with_keys_new_data_keeps_its_branches_open(tmp_path):
    ui, tree, pilot = make(tmp_path, forest(), "key_field: text")
    pilot.double_click(tree.children[0])
    ui.state.nodes = forest()
    assert (labels(tree), tree.value) == (["Arms", "Swords", "Bow", "Food"], "Arms")


def test_a_huge_branch_of_objects_is_virtual(tmp_path):
    leaves = [SimpleNamespace(name=f"n{i}", kids=[]) for i in range(100_000)]
    root = SimpleNamespace(name="root", kids=leaves)
    ui, tree, pilot = make(tmp_path, [root], "text_field: name, children_field: kids")
    pilot.press("tab", "right", "end")
    assert (tree.value, labels(tree)[-1]) == (leaves[-1], "n99999")
    assert len(list(ui.root.walk())) < 80
    pilot.press("left", "left")
    assert labels(tree) == ["root"]


def test_a_node_that_contains_itself_ends(tmp_path):
    loop = {"text": "loop", "open": True}
    loop["children"] = [loop]
    assert labels(make(tmp_path, [loop])[1]) == ["loop", "loop"]


def test_a_slot_replaces_the_label_and_follows_a_reload(tmp_path):
    label = 'children: [{type: text, slot: label, text: "${node.text}${mark}${depth}"}]'
    ui, tree, _ = make(tmp_path, [{"text": i} for i in range(100)], label)
    tree.scroll_to(50, "start")
    assert labels(tree)[0] == "50!0"
    write(tmp_path / "screen.yaml", TREE.format(label.replace("${depth}", "?")))
    ui.reload()
    assert (labels(tree)[0], ui.errors) == ("50!?", [])


def test_a_menu_among_its_children_leaves_the_labels(tmp_path):
    menu = "children: [{type: menu, id: m, options: [Cut]}]"
    ui, tree, pilot = make(tmp_path, forest(), menu)
    assert labels(tree) == ["Arms", "Food"]
    pilot.right_click(tree.children[1])
    assert (tree.value["text"], ui["m"].open) == ("Food", True)
