"""Advice for keys that other toolkits have, where the nearest spelling would mislead."""

from collections.abc import Collection

from grove_ui.document.wording import snake_case, unknown_key

# For each, our keys that may be meant, the likeliest first.
_MEANT = {
    "caption": ("text", "title"),
    "checked": ("value",),
    "choices": ("options",),
    "classes": ("class",),
    "class_name": ("class",),
    "content": ("text", "children"),
    "data": ("rows", "nodes", "options"),
    "image": ("src", "background"),
    "items": ("options", "rows", "nodes", "children"),
    "label": ("text", "placeholder", "title"),
    "name": ("id",),
    "on_context_menu": ("on_right_click",),
    "on_enter": ("on_submit", "on_pointer_enter"),
    "on_hover": ("on_pointer_enter",),
    "on_leave": ("on_pointer_leave",),
    "on_long_press": ("on_right_click",),
    "on_open": ("on_show",),
    "on_toggle": ("on_change",),
    "on_select": ("on_change",),
    "options": ("rows", "nodes", "children"),
    "selected": ("value",),
    "source": ("src",),
    "text": ("placeholder", "title"),
    "value": ("text",),
    "x": ("left",),
    "y": ("top",),
}
_ADVICE = {
    "enabled": "write 'disabled', with the opposite value",
    "hidden": "write 'visible: false', or 'display: none' to free its space",
    "size": "write 'width' and 'height', or 'font_size'",
    "style": "write style properties beside 'type', or name a 'class'",
}
_ADVICE_BY_TYPE = {
    ("menu", "text"): "make the menu a child of a button that has the text",
    ("panel", "text"): "give it a child with 'type: text'",
    ("panel", "on_change"): "put it on the control that changes",
    ("text_area", "text"): "what is typed in it is its 'value'",
    ("text_input", "text"): "what is typed in it is its 'value'",
}


def unknown_widget_key(key: str, known: Collection[str], type: str) -> str:
    word, where = snake_case(key), f" on '{type}'"
    advice = _ADVICE_BY_TYPE.get((type, word)) or _ADVICE.get(word)
    meant = next((ours for ours in _MEANT.get(word, ()) if ours in known), None)
    if word in known or not (advice or meant):
        return unknown_key(key, known, where)
    return f"unknown key '{key[:100]}'{where}; " + (advice or f"did you mean '{meant}'?")
