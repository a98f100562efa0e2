"""A form makes its editors from an object, and writes only what the object allows."""

import gc
import math
import subprocess
import sys
import weakref
from dataclasses import dataclass, field, make_dataclass
from datetime import date, time
from enum import Enum, Flag
from pathlib import Path
from types import SimpleNamespace
from typing import Annotated, Literal, NamedTuple, TypedDict

import attrs
import numpy as np
import pydantic
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import grove_ui
from grove_ui import Hint
from grove_ui.access.outline import outline
from grove_ui.testing import Pilot


class Method(Enum):
    EULER = 1
    RUNGE_KUTTA = 2


class Layers(Flag):
    GRID = 1
    TRAILS = 2


@dataclass
class Body:
    name: str
    position: tuple[float, float] = (0.0, 0.0)


@dataclass
class Params:
    mass: Annotated[float, Hint(min=0, max=10, unit="kg"), "How heavy."] = 1
    max_steps: int = field(default=3, metadata={"min": 1, "label": "Steps"})
    method: Method = Method.EULER
    side: Literal["left", "right"] | None = None
    damped: bool = False
    trail_color: tuple[int, int, int] = (200, 0, 0)
    folder: Path = Path("runs")
    start: date | None = None
    at: time = time(9)
    until: float = math.inf
    seed: int | None = None
    layers: Layers = Layers.GRID
    twin: Body | None = None
    bodies: list[Body] = field(default_factory=lambda: [Body("Earth"), Body("Moon")])
    total: float = field(default=0.0, init=False)
    _cache: int = 0


def form(subject, of="${p}", strict=True, **props):
    node = {"type": "form", "id": "f", "of": of, **props}
    ui = grove_ui.load(
        {"root": {"type": "panel", "children": [node]}}, (500, 1200), state={"p": subject}
    )
    pilot, commits = Pilot(ui, strict=strict), []
    ui["f"].on("commit", lambda event: commits.append((event.key, event.old_value, event.value)))
    return ui["f"], pilot, commits


def retype(pilot, editor, text):
    (editor.part("field") or editor).focus()
    pilot.press("mod+a", "backspace")
    pilot.type(text + "\n")
    pilot.advance(0.05)


def texts(form, part):
    return [text.text for each in form.parts(part) for text in each.walk() if text.type == "text"]


def test_each_annotation_has_its_editor():
    it, _, _ = form(Params())
    assert {name: it[name].type for name in Params.__annotations__ if name[0] != "_"} == {
        "mass": "number_input", "max_steps": "number_input", "method": "dropdown",
        "side": "dropdown", "damped": "checkbox", "trail_color": "color_input",
        "folder": "path_input", "start": "date_input", "at": "text_input", "until": "text_input",
        "seed": "number_input", "layers": "form", "twin": "text", "bodies": "form",
        "total": "number_input",
    }  # fmt: skip
    assert (it["mass"].max, it["mass"].unit, len(it.parts("slider"))) == (10, "kg", 1)
    assert texts(it, "label")[:2] == ["Mass", "Steps"] and it["total"].read_only
    assert it["bodies[1].position"] is it["bodies"][1]["position"]
    with pytest.raises(KeyError, match="mass"):
        it["mas"]


def test_edits_keep_their_types_say_where_they_were_and_can_be_undone():
    it, pilot, commits = form(params := Params())
    for name, text in {
        "mass": "4", "max_steps": "7.2", "trail_color": "#0080ff", "folder": "a/b", "seed": "5",
        "start": "2030-01-02", "at": "10:30", "until": "20", "bodies[1].name": "Io",
    }.items():  # fmt: skip
        retype(pilot, it[name], text)
    pilot.click(it["layers"]["TRAILS"])
    pilot.click(it["method"])
    pilot.press("down", "enter")
    assert repr(params) == repr(Params(
        4.0, 7, Method.RUNGE_KUTTA, None, False, (0, 128, 255), Path("a/b"), date(2030, 1, 2),
        time(10, 30), 20.0, 5, Layers.GRID | Layers.TRAILS, None, [Body("Earth"), Body("Io")],
    ))  # fmt: skip
    assert commits[0] == ("mass", 1, 4.0) and commits[8] == ("bodies[1].name", "Moon", "Io")
    assert (len(commits), pilot.ui.history.undo_label) == (11, "Method")
    while pilot.ui.history.undo():
        pilot.advance(0.02)
    assert (params, len(commits), it["mass"].value) == (Params(), 22, 1)


def test_a_drag_of_its_slider_is_one_step_and_the_keys_undo_it():
    it, pilot, commits = form(params := Params())
    pilot.drag(it.parts("slider")[0].part("thumb"), (499, 5))
    pilot.press("mod+z")
    assert (commits, params.mass) == ([("mass", 1, 10.0), ("mass", 10.0, 1)], 1)
    pilot.pad("right")
    assert params.mass == 1.5


def test_declared_types_win_over_those_of_the_defaults():
    @dataclass
    class Loose:
        gain: Annotated[float, Hint(min=0, max=20)] = 10
        at: tuple[float, float] = (1, 1)
        count: Annotated[int, range(4)] = 0
        sizes: tuple[int, ...] = (1, 2)
        day: date = date.max
        password: str = "#abcdef"

    it, pilot, _ = form(loose := Loose())
    for editor in it.parts("slider")[0], it["at"].parts("number")[0]:
        x, y, width, height = editor.bounds
        pilot.drag((x + width / 2, y + height / 2), (x + width / 2 + 7, y + height / 2))
    it.parts("slider")[1].nudge(1)
    retype(pilot, it["day"], "")
    pilot.click(it["sizes"].parts("add")[0])
    assert 10 < loose.gain < 11 and it["password"].password
    assert (loose.at, loose.count, loose.sizes, loose.day) == ((1.07, 1), 1, (1, 2, 0), date.max)


def test_a_mapping_is_read_by_its_values_and_followed_as_it_changes():
    data = {"speed": 2, "tint": "#102030", "at": [1, 2], "more": {"on": True}, "call": print}
    it, pilot, _ = form(data, fields={"speed": {"min": 0, "max": 50}, "at": {"hidden": True}})
    assert texts(it, "label") == ["Speed", "Tint"] and it["more.on"].value
    data |= {"speed": "fast", "grid": np.zeros((9, 9)), "pos": np.zeros(3)}
    del data["tint"]
    pilot.advance(0.02)
    assert [it[key].type for key in ("speed", "grid", "pos")] == [
        "text_input",
        "text",
        "vector_input",
    ]
    it.fields = ["pos", "speed"]
    pilot.advance(0.02)
    assert texts(it, "label") == ["Pos", "Speed"]


def test_an_entry_does_not_pass_to_the_next_object():
    first, second = Body("a"), Body("a")
    it, pilot, commits = form(first)
    it["name"].focus()
    pilot.type("1")
    pilot.ui.state.p = second
    pilot.type("2")
    pilot.press("mod+z", "mod+z", "mod+z")
    assert (first.name, second.name, commits) == ("a1", "a", [("name", "a", "a1")])


def test_a_getter_that_fails_is_listed_until_it_recovers():
    class Fickle:
        divisor = 1
        ratio = property(lambda self: 1 / self.divisor, lambda self, value: None)

    it, pilot, _ = form(fickle := Fickle(), strict=False)
    fickle.divisor = 0
    pilot.advance(0.05)
    assert ["division" in error.message for error in pilot.ui.errors] == [True]
    fickle.divisor = 2
    pilot.advance(0.05)
    assert (pilot.ui.errors, it["ratio"].value) == ([], 0.5)


def test_editors_that_have_gone_are_let_go():
    it, pilot, _ = form({"a": 1})
    editor = weakref.ref(it["a"])
    for subject in {}, {"b": "text"}:
        pilot.ui.state.p = subject
        pilot.advance(0.05)
    gc.collect()
    assert editor() is None


@dataclass
class Checked:
    size: int = 5

    def __post_init__(self):
        self.check()

    def check(self):
        if self.size > 100:
            raise ValueError("too large")


@dataclass(frozen=True)
class FrozenChecked:
    size: int = 5
    __post_init__ = Checked.check


def not_large(*arguments):
    Checked(arguments[-1])
    return arguments[-1]


class Model(pydantic.BaseModel):
    size: Annotated[int, pydantic.AfterValidator(lambda size: not_large(size))] = 5


class FrozenModel(Model, frozen=True):
    name: str = pydantic.Field("x", alias="Name")


class WithSetter:
    _size = 5
    size = property(lambda self: self._size, lambda self, n: setattr(self, "_size", not_large(n)))


def with_attrs(**options):
    return attrs.make_class(
        "Attrs", {"size": attrs.field(default=5, validator=not_large)}, **options
    )


@pytest.mark.parametrize(
    "kind",
    [Checked, FrozenChecked, Model, FrozenModel, WithSetter, with_attrs(), with_attrs(frozen=True)],
)
def test_the_models_own_check_is_shown_at_the_field(kind):
    it, pilot, commits = form(kind())
    retype(pilot, it["size"], "150")
    assert (pilot.ui.state.p.size, texts(it, "error"), commits) == (5, ["Too large"], [])
    said = [item for top in outline(pilot.ui) for item in top.walk() if item.name == "Size"]
    assert [(item.facts["description"], item.facts["invalid"]) for item in said] == [
        ("Too large", True)
    ]
    pilot.press("backspace", "enter")
    pilot.advance(0.05)
    assert (pilot.ui.state.p.size, texts(it, "error"), commits) == (15, [], [("size", 5, 15)])
    pilot.ui.history.undo()
    assert (pilot.ui.state.p.size, commits[1:]) == (5, [("size", 15, 5)])


class Run(pydantic.BaseModel):
    rate: float = pydantic.Field(0.5, gt=0, le=1, title="Learning rate", description="Per step.")
    models: list[Model] = pydantic.Field(default_factory=lambda: [Model()], min_length=1)
    safe: bool = True
    key: pydantic.SecretStr = pydantic.SecretStr("old")

    @pydantic.model_validator(mode="after")
    def check(self):
        if not self.safe or sum(model.size for model in self.models) > 20:
            raise ValueError("unsafe")
        return self


def test_an_owner_further_up_checks_too_and_a_refused_click_is_no_error():
    it, pilot, commits = form(run := Run())
    assert (it["rate"].max, texts(it, "description")) == (1, ["Per step."])
    retype(pilot, it["models[0].size"], "30")
    pilot.click(it["safe"])
    pilot.click(it["models"].parts("remove")[0])
    assert (run, commits, it["safe"].value) == (Run(), [], True)
    assert texts(it["models"][0], "error") == texts(it, "error")[-1:] == ["Unsafe"]
    assert "at least 1" in texts(it["models"], "error")[0]


def test_a_secret_is_written_but_neither_shown_nor_recorded():
    it, pilot, _ = form(run := Run())
    assert (it["key"].password, it["key"].value) == (True, "")
    retype(pilot, it["key"], "new")
    assert (run.key.get_secret_value(), pilot.ui.history.can_undo) == ("new", False)


def test_checking_changes_nothing_and_a_set_up_is_not_run_again():
    runs = []

    @dataclass
    class Owner:
        child: SimpleNamespace
        size: int = 1

        def __post_init__(self):
            self.child.owner = self
            assert self.size < 5

    @dataclass
    class Counted:
        size: int = 1

        def __post_init__(self):
            runs.append(self)

    it, pilot, _ = form(data := [Owner(SimpleNamespace()), Counted()])
    retype(pilot, it[0]["size"], "2"), retype(pilot, it[1]["size"], "2")
    assert data[0].child.owner is data[0] and (data[0].size, len(runs)) == (2, 1)
    assert it[0]["child"]["owner"].text.startswith("↑")


class Window(NamedTuple):
    title: str
    inner: FrozenChecked


def test_frozen_objects_are_replaced_in_the_place_that_holds_them():
    same = Window("a", FrozenChecked())
    it, pilot, _ = form(SimpleNamespace(windows=[same, same], at=0), "${p.windows[p.at].inner}")
    pilot.ui.state.p.at = 1
    pilot.advance(0.02)
    retype(pilot, it["size"], "12")
    assert pilot.ui.state.p.windows == [same, Window("a", FrozenChecked(12))]


@pytest.mark.parametrize(
    ("subject", "of"),
    [
        (grove_ui.readonly(Params()), "${p}"),
        ([FrozenChecked()], "${list(p)[0]}"),
        (grove_ui.readonly([FrozenChecked()]), "${p[0]}"),
    ],
)
def test_what_the_layout_may_not_write_is_read_only(subject, of):
    it, _, _ = form(subject, of)
    editors = [each for each in it.walk() if each.type in ("number_input", "text_input")]
    assert editors and all(each.read_only for each in editors)
    assert not any(each.type == "button" and each.text == "Add" for each in it.walk())


def test_an_optional_object_is_created_and_cleared():
    it, pilot, commits = form(params := Params())
    pilot.click(it.parts("create")[0])
    retype(pilot, it["twin.name"], "Io")
    assert params.twin == Body("Io")
    pilot.click(it.parts("clear")[0])
    assert params.twin is None and commits[-1] == ("twin", Body("Io"), None)


def test_a_pad_adds_moves_and_removes_items_and_the_focus_follows():
    it, pilot, commits = form(params := Params())
    bodies, (earth, moon) = it["bodies"], params.bodies
    bodies.parts("add")[0].focus()
    pilot.pad("a")
    bodies.parts("up")[2].focus()
    for _ in range(2):
        pilot.pad("a")
        pilot.advance(0.05)
    assert params.bodies == [Body(""), earth, moon]
    assert [group.open for group in bodies.parts("group")] == [True, False, False]
    pilot.click(bodies.parts("remove")[1])
    pilot.ui.history.undo()
    assert params.bodies[1] is earth and [key for key, *_ in commits] == ["bodies"] * 5


@settings(max_examples=15)
@given(
    st.lists(
        st.tuples(st.sampled_from(["add", "up", "down", "remove", "undo"]), st.integers(0, 3)),
        max_size=6,
    )
)
def test_any_changes_of_a_list_can_all_be_undone(moves):
    it, pilot, _ = form(items := ["a", "b", "c"])
    for name, index in moves:
        if name == "undo":
            pilot.press("escape", "mod+z")
        elif buttons := it.parts(name):
            pilot.click(buttons[index % len(buttons)])
        assert [each.value for each in it.parts("editor")] == items
    while pilot.ui.history.undo():
        pass
    assert items == ["a", "b", "c"]


def test_long_and_deep_objects_are_built_only_as_far_as_they_are_shown():
    chain = None
    for _ in range(5000):
        chain = {"next": chain}
    it, pilot, _ = form({"many": list(map(str, range(1_000_000))), "chain": chain})
    assert len(list(it.walk())) < 100
    many = it["many"]
    pilot.advance(0.2)
    assert len(many.parts("row")) == 100 and "999,900" in many.parts("more")[0].text
    editor = it["chain"]
    while editor.type == "form":
        editor = editor["next"]
    assert editor.type == "text"


@pytest.mark.parametrize(
    ("props", "words"),
    [({"of": "${p.mass}"}, "an object or a mapping"), ({"fields": ["mas"]}, "mass"),
     ({"fields": "${p.mass}"}, "a list"), ({"of": "${q}"}, "unknown name"),
     ({"fields": {"mass": {"editor": "dial"}}}, "no editor")],
)  # fmt: skip
def test_mistakes_are_listed(props, words):
    _, pilot, _ = form(Params(), strict=False, **props)
    assert [words in error.message for error in pilot.ui.errors] == [True]


def test_it_imports_neither_pydantic_nor_attrs():
    program = """
import sys, grove_ui
grove_ui.load({"root": {"type": "form", "of": {"a": 1}}}).root["a"].nudge(1)
assert not {"attr", "pydantic"} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", program], check=True)


class Crew(pydantic.BaseModel):
    name: str
    age: int = 30


@pytest.mark.parametrize(
    ("kind", "blank"),
    [
        (Literal["low", "high"], "low"),
        (Method, Method.EULER),
        (tuple[int, float], (0, 0.0)),
        (Crew, Crew(name="")),
        (TypedDict("Stop", {"name": str, "wait": float}), {"name": "", "wait": 0.0}),
    ],
)
def test_an_added_item_is_the_emptiest_of_its_type(kind, blank):
    it, pilot, _ = form(holder := make_dataclass("Holder", [("items", list[kind])])([]))
    pilot.click(it["items"].parts("add")[0])
    assert holder.items == [blank]
