"""What each part of a layout or a theme is for, going only by the keys that lead to it."""

from collections.abc import Iterator

from grove_ui.document.syntax import MERGE, Keys, SyntaxNode, SyntaxTree
from grove_ui.style.properties import PROPERTIES
from grove_ui.style.theme import SECTIONS
from grove_ui.templates.keywords import TOP_LEVEL

Role = str  # a key of `_INSIDE`, one of its values, or `VALUE`
VALUE = "value"
_ANY = "*"
_SHARED: dict[str | int, Role] = {"styles": "sheet", "animations": "animations"}
_INSIDE: dict[Role, dict[str | int, Role]] = {
    "layout": {
        "root": "widget", "components": "components", "state": "state", "theme": "theme",
        "import": "import", **_SHARED,
    },
    "theme": {
        "extends": "theme", "tokens": "tokens", "fonts": "fonts", "sounds": "sounds",
        "defaults": "sheet", **_SHARED,
    },
    "import": {_ANY: "import"},
    "widget": {"children": "children"},
    "children": {_ANY: "widget"},
    "components": {_ANY: "component"},
    "component": {"root": "widget", "props": "props", "state": "state"},
    "props": {_ANY: "prop"},
    "sheet": {_ANY: "rule"},
    "animations": {_ANY: "keyframes"},
    "keyframes": {_ANY: "keyframe"},
}  # fmt: skip
STYLED = ("widget", "rule", "keyframe")  # these have style properties among their keys


def role_inside(role: Role, name: str | int) -> Role:
    if name == MERGE or (role == "sheet" and str(name).startswith("@")):
        return role
    inside = _INSIDE.get(role, {})
    return inside.get(name) or inside.get(_ANY, VALUE)


def owner_of(top: Role, keys: Keys) -> tuple[Role, Keys]:
    """The innermost part that has a role, on the way that some keys lead."""
    role = top
    for depth, name in enumerate(keys):
        if (inner := role_inside(role, name)) == VALUE:
            return role, keys[:depth]
        role = inner
    return role, keys


def parts(
    root: SyntaxNode, top: Role, near: int | None = None
) -> Iterator[tuple[Role, SyntaxNode]]:
    """Every node that has a role, in the order of the text; or only those around an offset."""
    pending = [(top, root)]
    while pending:
        role, node = part = pending.pop()
        yield part
        for entry in reversed(node.entries):
            is_wanted = near is None or entry.start <= near <= entry.end
            if is_wanted and (inner := role_inside(role, entry.name)) != VALUE:
                pending.append((inner, entry.value))


def scalars(node: SyntaxNode) -> list[SyntaxNode]:
    """A scalar itself, or those in a list or a mapping."""
    nodes = [entry.value for entry in node.walk()] if node.entries else [node]
    return [each for each in nodes if each.kind == "scalar" and each.value]


def text_of(node: SyntaxNode | None, key: str) -> str:
    """The text under a key of a mapping, or "" if there is none."""
    value = node and node.get(key)
    return (value.target or value).value if value else ""


def evident_role(tree: SyntaxTree) -> Role | None:
    """Whether a file is a layout or a theme, if it could hardly be anything else.

    Other tools' files have keys such as `root`, `theme` and `extends` too, so keys alone are
    not enough.
    """
    top = tree.root
    names = {entry.name for entry in top.entries}

    def under(key: str) -> list[SyntaxNode]:
        return [entry.value for entry in section.entries] if (section := top.get(key)) else []

    def has_rules(key: str) -> bool:
        return any(entry.name in PROPERTIES for rule in under(key) for entry in rule.entries)

    root = top.get("root")
    is_typed = bool(root and root.find("type"))
    if is_typed or any(component.find("root") for component in under("components")):
        return "layout" if 2 * len(names & TOP_LEVEL.keys()) >= len(names) else None
    is_begun = root and not root.entries and (root.is_missing or tree.starts_line(root.start))
    if is_begun and names <= TOP_LEVEL.keys():
        return "layout"
    if names <= set(SECTIONS) and (top.find("tokens") or has_rules("defaults")):
        return "theme"
    if has_rules("styles") and (names <= TOP_LEVEL.keys() or names <= set(SECTIONS)):
        return "layout" if names <= TOP_LEVEL.keys() else "theme"
    return None
