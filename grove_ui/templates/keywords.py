"""The keys of the layout format that are not properties, with the help that editors show."""

VERSION = 1

TOP_LEVEL = {
    "$schema": "Where editors find the JSON Schema.",
    "version": "The version of the layout format.",
    "theme": "A stock theme's name, or the path of a theme file.",
    "import": "Files whose components, styles and animations this one can use.",
    "state": "The initial values that expressions read.",
    "styles": "Style properties by selector.",
    "components": "New types of widget, by name.",
    "animations": "Keyframes by name.",
    "root": "The widget that fills the window.",
}

KEYWORDS = {
    "type": "The kind of widget: a built-in type or a component.",
    "id": "A name for `ui[...]` and `#id` selectors. Unique in its screen, component or row.",
    "class": "Names for `.class` selectors, as a list or with spaces between.",
    "children": "The widgets inside this one.",
    "if": "An expression. The widget exists only while it is true.",
    "for": "Repeats the widget, as in `item in items` or `i, item in enumerate(items)`.",
    "key": "An expression that tells the rows of a `for` apart.",
    "bind": "What the widget's `value` is read from and written to.",
    "slot": "The named slot of the parent component that this widget goes into.",
    "part": "Inside a component, a name for `type::part` selectors.",
}

NEIGHBOURS = ("focus_up", "focus_down", "focus_left", "focus_right")  # props that hold an id

SLOT_KEYS = {
    "type": "Where the children given to this component go.",
    "name": "Takes the children that have `slot` set to this name.",
    "children": "What is shown when no children are given.",
    "slot": KEYWORDS["slot"],
}

COMPONENT_KEYS = {
    "doc": "What the component is for. Editors show it.",
    "look": "True makes it the look of the stock control of the same name, and not a new type.",
    "props": "What each instance is given, by name: a default, or `{type, default}`.",
    "state": "Initial values, copied for each instance.",
    "events": "The names that the component can `emit`, each handled by `on_<name>`.",
    "root": "The widget that each instance is.",
}

PROP_KEYS = {
    "type": "The kind of value. Without it, the kind of the default.",
    "default": "The value when none is given.",
    "choices": "The only words that are allowed.",
    "doc": "What the prop is for. Editors show it.",
}

THEME_KEYS = {
    "$schema": TOP_LEVEL["$schema"],
    "version": "The version of the theme format.",
    "extends": "The theme that this one builds on: a stock name or a path. By default, dark.",
    "tokens": "Named values, which style properties read as `$name`.",
    "fonts": "Font files by family name.",
    "styles": TOP_LEVEL["styles"],
    "defaults": "Like `styles`, but weaker than the rules of the stock controls.",
    "animations": TOP_LEVEL["animations"],
    "sounds": "Sound files by cue.",
    "pixel_art": "Scale by whole numbers, without smoothing.",
}
