"""JSON Schemas for layouts and themes, generated from the declarations."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from grove_ui.style.fonts import WEIGHT
from grove_ui.style.kinds import Property, Schema
from grove_ui.style.properties import PROPERTIES
from grove_ui.style.theme import SECTIONS, STOCK_THEMES
from grove_ui.templates.component_reader import PROP_TYPES
from grove_ui.templates.keywords import (
    COMPONENT_KEYS,
    KEYWORDS,
    PROP_KEYS,
    SLOT_KEYS,
    THEME_KEYS,
    TOP_LEVEL,
    VERSION,
)
from grove_ui.templates.looks import IMPLIED_LOOKS
from grove_ui.templates.model import SLOT, WidgetType

DRAFT = "http://json-schema.org/draft-07/schema#"  # the newest that all editors understand

_SCALAR: Schema = {"type": ["string", "number", "boolean", "null"]}
_NAME: Schema = {"type": ["string", "number", "boolean"], "minLength": 1}
_TEXT: Schema = {"type": "string"}
_NUMERAL: Schema = {"type": "string", "pattern": r"^\s*[-+]?[0-9.][0-9._eE+-]*\s*$"}


def ref(name: str) -> Schema:
    return {"$ref": f"#/definitions/{name}"}


def layout_schema(types: Iterable[WidgetType], panel: WidgetType, complete: bool = False) -> Schema:
    """`panel` declares what all widgets share. Unless `complete`, other types may exist.

    A type that is not listed may have a prop of any name. Its keys get help, but are not checked.
    """
    types = sorted(types, key=lambda type: type.name)
    names = {"anyOf": [_constant(type.name, type.doc) for type in types]}
    names["anyOf"] += [_constant(SLOT, SLOT_KEYS["type"]), *([] if complete else [_TEXT])]
    shared = _type_keys(panel)
    common = {key: ref(f"prop.{key}") for key in shared} | _style_refs()
    cases = [_case(SLOT, ref("type.slot"))]
    for type in types:
        # A component that is not seen here may have the name of any but the oldest types.
        is_certain = complete or not type.is_stock or type.name in IMPLIED_LOOKS
        shape = ref(f"type.{type.name}")
        cases.append(_case(type.name, shape if is_certain else _unchecked(shape)))
    is_listed = {"properties": {"type": {"enum": [SLOT, *(type.name for type in types)]}}}
    cases.append({"if": is_listed, "else": _unchecked(ref("common"))})
    paths = {"type": ["string", "array", "null"], "items": _TEXT}
    shapes: Schema = {
        "version": {"const": VERSION},
        "theme": {"anyOf": [*_theme_names(), ref("theme")]},
        "import": paths,
        "state": _mapping_of({}),
        "styles": ref("styles"),
        "components": _mapping_of(_component()),
        "animations": ref("animations"),
        "root": ref("widget"),
    }
    return {
        "$schema": DRAFT,
        "title": "Grove UI layout",
        **_closed(TOP_LEVEL, shapes),
        "definitions": {
            "widget": {"allOf": [ref("keywords"), *cases], "required": ["type"]},
            "keywords": {"type": "object", "properties": _keywords(names)},
            "common": {"properties": common},
            "common_key": _keys([*KEYWORDS, *common]),
            "type.slot": _slot(),
            **{f"type.{type.name}": _widget_type(type, shared, common) for type in types},
            **{f"prop.{name}": shape for name, shape in shared.items()},
            "theme": _theme(),
            **_style_definitions(),
        },
    }


def theme_schema() -> Schema:
    head = {"$schema": DRAFT, "title": "Grove UI theme"}
    return {**head, **_theme(), "definitions": _style_definitions()}


def dumps(schema: Mapping[str, Any]) -> str:
    """JSON with one line for each property, so that a change to one makes a small diff."""
    return _lines(schema, "") + "\n"


def _lines(value: Any, indent: str) -> str:
    flat, inner = json.dumps(value), indent + "  "
    if len(flat) <= 100 or not any(isinstance(each, dict | list) for each in _members(value)):
        return flat
    if isinstance(value, list):
        return "[\n" + ",\n".join(inner + _lines(each, inner) for each in value) + f"\n{indent}]"
    if ("description" in value or "enum" in value) and "properties" not in value:
        return flat
    members = (f"{inner}{json.dumps(key)}: {_lines(each, inner)}" for key, each in value.items())
    return "{\n" + ",\n".join(members) + f"\n{indent}}}"


def _members(value: Any) -> Iterable[Any]:
    return value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()


def _keywords(type_names: Schema) -> Schema:
    shapes: Schema = {
        "type": type_names,
        "class": {"anyOf": [_SCALAR, {"type": "array", "items": _SCALAR}]},
        "children": {"type": ["array", "null"], "items": ref("widget")},
        "for": {"type": "string", "pattern": r"\sin\b"},
        "bind": _TEXT,
    }
    return {key: {"description": doc, **shapes.get(key, _NAME)} for key, doc in KEYWORDS.items()}


def _type_keys(type: WidgetType) -> Schema:
    props = {name: _described(prop, "binding") for name, prop in type.props.items()}
    handler = {"type": ["string", "array"], "items": _TEXT}
    doc = "On `{}`: an action, an assignment, or a list of those."
    return props | {
        f"on_{name}": {"description": doc.format(name), **handler} for name in type.events
    }


def _widget_type(type: WidgetType, shared: Schema, common: Schema) -> Schema:
    own = {key: shape for key, shape in _type_keys(type).items() if shape != shared.get(key)}
    allowed = {"if": ref("common_key"), "else": _keys(own)}
    rest = ref("common")
    if not own.keys().isdisjoint(common):  # its own props hide what all other widgets have
        rest = {"properties": {key: shape for key, shape in common.items() if key not in own}}
    if not type.container:  # unless they go into a named slot of its look
        own["children"] = {"items": {"required": ["slot"]}}
    if "value" not in type.props:
        own["bind"] = False
    return {"allOf": [rest], "properties": own, "propertyNames": allowed}


def _unchecked(shape: Schema) -> Schema:
    """Editors offer a shape's keys and help, and accept anything."""
    return {"anyOf": [shape, {}]}


def _slot() -> Schema:
    name = {"description": SLOT_KEYS["name"], **_NAME}
    return {"properties": {"name": name}, "propertyNames": _keys(SLOT_KEYS)}


def _case(name: str, then: Schema) -> Schema:
    return {"if": {"properties": {"type": {"const": name}}, "required": ["type"]}, "then": then}


def _constant(name: str, doc: str) -> Schema:
    return {"const": name, "description": " ".join(doc.partition("\n\n")[0].split())}


def _component() -> Schema:
    words = {"type": ["array", "null"], "items": _SCALAR}
    shapes: Schema = {
        "type": {"enum": [*PROP_TYPES]},
        "default": {},
        "choices": words,
        "doc": _SCALAR,
    }
    prop = {"if": {"type": "object"}, "then": _closed(PROP_KEYS, shapes)}
    parts = {"doc": _SCALAR, "props": _mapping_of(prop), "state": _mapping_of({}), "events": words}
    parts |= {"look": {"type": "boolean"}, "root": ref("widget")}
    return {**_closed(COMPONENT_KEYS, parts), "required": ["root"]}


def _theme_names() -> list[Schema]:
    file = {"type": ["string", "null"], "pattern": r"\.([yY][aA]?[mM][lL]|[jJ][sS][oO][nN])$"}
    return [{"enum": [*STOCK_THEMES]}, file]


def _theme() -> Schema:
    face_keys = {
        "src": "The font file's path.",
        "weight": "The weight that it serves. By default, what the file says.",
        "style": "The slant that it serves. By default, what the file says.",
        "smooth": "False draws a pixel font without smoothing.",
    }
    face_shapes = {
        "weight": WEIGHT.schema,
        "style": {"enum": ["normal", "italic"]},
        "smooth": {"type": "boolean"},
    }
    face = {"anyOf": [_TEXT, {**_closed(face_keys, face_shapes), "required": ["src"]}]}
    shapes: Schema = {
        "version": {"const": VERSION},
        "extends": {"anyOf": _theme_names()},
        "tokens": _mapping_of({"not": {"type": "null"}}),
        "fonts": _mapping_of({"anyOf": [face, {"type": "array", "items": face}]}),
        "styles": ref("styles"),
        "defaults": ref("styles"),
        "animations": ref("animations"),
        "sounds": _mapping_of({"type": ["string", "null"]}),
        "pixel_art": {"type": "boolean"},
    }
    return _closed({key: THEME_KEYS[key] for key in SECTIONS}, shapes)


def _style_refs() -> Schema:
    return {name: ref(f"style.{name}") for name in PROPERTIES}


def _style_definitions() -> Schema:
    block = {
        "type": ["object", "null"],
        "properties": _style_refs(),
        "patternProperties": {"": {"not": ref("binding")}},
    }
    easing = {"description": "The curve on the way to the next keyframe."}
    rule = {"allOf": [ref("block")], "propertyNames": ref("style_key")}
    frame = {
        "allOf": [ref("block")],
        "properties": {"easing": easing},
        "propertyNames": {"if": ref("style_key"), "else": _keys(["easing"])},
    }
    frames = {"type": ["object", "array"], "items": frame, "additionalProperties": frame}
    return {
        "binding": {"title": "A binding", "type": "string", "pattern": r"\$\{"},
        "computed": {
            "title": "A binding or a token",
            "type": ["string", "null"],
            "pattern": r"\$[{A-Za-z_]",
        },
        "block": block,
        "style_key": _keys(PROPERTIES),
        "styles": {**_mapping_of(rule), "patternProperties": {"^@": _mapping_of(rule)}},
        "animations": _mapping_of(frames),
        **{f"style.{name}": _described(prop, "computed") for name, prop in PROPERTIES.items()},
    }


def _described(prop: Property, alternative: str) -> Schema:
    schema = {"description": prop.doc, **_widened(prop.kind.schema, ref(alternative))}
    if isinstance(prop.default, str | int | float):
        schema["default"] = prop.default
    return schema


def _widened(schema: Schema, alternative: Schema) -> Schema:
    """Also allow a binding or a token for the value, or for any member of it."""
    if not schema.keys() - {"description"}:
        return schema
    options = [*_options(schema, alternative), alternative]
    doc = {"description": schema["description"]} if "description" in schema else {}
    return {**doc, "anyOf": [each for at, each in enumerate(options) if each not in options[:at]]}


def _options(schema: Schema, alternative: Schema) -> Iterable[Schema]:
    if schema.keys() == {"anyOf"}:
        for option in schema["anyOf"]:
            yield from _options(option, alternative)
        return
    own = {key: value for key, value in schema.items() if key != "description"}
    for key in ("items", "additionalProperties"):
        if isinstance(own.get(key), dict):
            own[key] = _widened(own[key], alternative)
    if "properties" in own:
        members = own["properties"].items()
        own["properties"] = {name: _widened(each, alternative) for name, each in members}
    yield own
    types = own.get("type", "string")  # a name or a list: `in` serves for both
    if "array" in types and own.keys() & {"items", "minItems", "maxItems"}:
        yield {"type": "array", "contains": ref("binding")}  # checked once it is evaluated
    if "string" not in types and ("number" in types or "integer" in types):
        yield _NUMERAL
    if "string" not in types and "boolean" in types:
        yield {"type": "string", "pattern": "^(true|false|)$"}


def _keys(names: Iterable[str]) -> Schema:
    """An editor checks keys before it merges, and would list every choice in its message."""
    return {"enum": [*names, "<<"], "errorMessage": "This key is not known here."}


def _mapping_of(member: Schema) -> Schema:
    return {"type": ["object", "null"], "additionalProperties": member}


def _closed(docs: Mapping[str, str], shapes: Mapping[str, Schema]) -> Schema:
    """An object with only these keys. One with no shape takes text."""
    properties = {}
    for key, doc in docs.items():
        shape = shapes.get(key, _TEXT)
        properties[key] = {"description": doc, **({"allOf": [shape]} if "$ref" in shape else shape)}
    return {"type": "object", "properties": properties, "additionalProperties": False}
