"""Advice for what other toolkits have, where the nearest spelling would mislead."""

from collections.abc import Collection

from grove_ui.document.wording import snake_case, unknown_key
from grove_ui.errors import suggest

# For each, our keys that may be meant, the likeliest first.
_MEANT = {
    "action": ("on_click",),
    "align": ("align_items",),
    "bg": ("background",),
    "callback": ("on_change", "on_click"),
    "caption": ("text", "title"),
    "checked": ("value",),
    "choices": ("options",),
    "classes": ("class",),
    "class_name": ("class",),
    "cmap": ("colormap",),
    "content": ("text", "children"),
    "data": ("rows", "nodes", "options"),
    "image": ("src", "background"),
    "items": ("options", "rows", "nodes", "children"),
    "label": ("text", "placeholder", "title"),
    "maximum": ("max",),
    "minimum": ("min",),
    "name": ("id",),
    "object_id": ("id",),
    "on_context_menu": ("on_right_click",),
    "on_enter": ("on_submit", "on_pointer_enter"),
    "on_hover": ("on_pointer_enter",),
    "on_leave": ("on_pointer_leave",),
    "on_long_press": ("on_right_click",),
    "on_open": ("on_show",),
    "on_toggle": ("on_change",),
    "on_select": ("on_change",),
    "options": ("rows", "nodes", "children"),
    "radius": ("border_radius",),
    "selected": ("value",),
    "source": ("src",),
    "spacing": ("gap",),
    "text": ("placeholder", "title"),
    "text_color": ("color",),
    "tool_tip_text": ("tooltip",),
    "value": ("text",),
    "vmax": ("value_range",),
    "vmin": ("value_range",),
    "x": ("left",),
    "x_lim": ("x_range",),
    "xlim": ("x_range",),
    "y": ("top",),
    "y_lim": ("y_range",),
    "ylim": ("y_range",),
}
_PINNING = "write 'position: absolute', with 'left', 'top', 'right' or 'bottom'"
_STACKING = "to lay out children, write 'flex_direction: row' or 'column'"
_ADVICE = {
    **dict.fromkeys(("anchors", "pos", "pos_hint", "rect", "relative_rect"), _PINNING),
    **dict.fromkeys(("layout", "orientation"), _STACKING),
    "enabled": "write 'disabled', with the opposite value",
    "hidden": "write 'visible: false', or 'display: none' to free its space",
    "range": "write 'min' and 'max'",
    "size": "write 'width' and 'height', or 'font_size'",
    "style": "write style properties beside 'type', or name a 'class'",
}
_SERIES = 'write series: [{x: "${frame.day}", y: "${frame.price}"}]'
_ADVICE_BY_TYPE = {
    **{("plot", key): _SERIES for key in ("data", "kind", "x", "y")},
    ("menu", "text"): "make the menu a child of a button that has the text",
    ("panel", "text"): "give it a child with 'type: text'",
    ("panel", "on_change"): "put it on the control that changes",
    ("text_area", "text"): "what is typed in it is its 'value'",
    ("text_input", "text"): "what is typed in it is its 'value'",
}

# For each of our types, its names elsewhere, without underscores.
_OTHER_NAMES = {
    "dropdown": "combobox dropdownmenu select selectbox",
    "image": "img picture sprite",
    "panel": "box boxlayout column container div frame hbox row vbox",
    "plot": "barchart chart graph linechart",
    "progress": "bar healthbar progressbar statusbar",
    "scroll": "scrollarea scrollingcontainer scrollview",
    "switch": "toggle togglebutton",
    "table": "dataeditor dataframe datagrid datatable",
    "text": "h1 h2 h3 heading label p span title",
    "text_input": "entry input lineedit textbox textentryline textfield",
}
_TYPES = {other: ours for ours, others in _OTHER_NAMES.items() for other in others.split()}
_RECIPES = {
    "heatmap": "give an 'image' a 'colormap'",
    "histogram": "give a 'plot' a series with 'kind: histogram'",
}


def advice_on_type(name: str, known: Collection[str]) -> str:
    word = snake_case(name).removeprefix("ui").strip("_")
    if ours := _TYPES.get(word.replace("_", "")):
        return f"; did you mean '{ours}'?" + (f" Then, {_STACKING}" if ours == "panel" else "")
    if recipe := _RECIPES.get(word.replace("_", "")):
        return f"; {recipe}"
    return suggest(word, known) or (
        "; use a built-in one such as panel, text, image or button, or import its component"
    )


def advice_on_value(key: object, value: object) -> str:
    """For a refused value of a property whose name means something else in other toolkits."""
    if key == "direction" and value in ("row", "column", "horizontal", "vertical"):
        return f"; {_STACKING}"
    return f"; to pin it to a side, {_PINNING}" if key == "anchor" and type(value) is str else ""


def unknown_widget_key(key: str, known: Collection[str], type: str) -> str:
    word, where = snake_case(key), f" on '{type}'"
    advice = _ADVICE_BY_TYPE.get((type, word)) or _ADVICE.get(word)
    meant = next((ours for ours in _MEANT.get(word, ()) if ours in known), None)
    if word in known or not (advice or meant):
        return unknown_key(key, known, where)
    return f"unknown key '{key[:100]}'{where}; " + (advice or f"did you mean '{meant}'?")
