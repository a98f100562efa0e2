"""Keeps a layout from learning what is inside a control such as the file dialog.

A layout may come from a mod. It can style such a control, and its looks are used for the buttons
and fields in there. But it hears none of their events, their `bind` writes none of its data, and
they cannot pass what they show to the program's functions.
"""

from grove_ui.core.tree import Element
from grove_ui.templates.model import LAYOUT, Template


def seal_around(element: Element) -> Element | None:
    """The ancestor whose class says `seals_parts`, if there is one."""
    above = element.parent
    while above is not None and not getattr(above.resolved.base, "seals_parts", False):
        above = above.parent
    return above


def is_shut_out(template: Template, element: Element) -> bool:
    """Whether a template's handlers and `bind` must not act on what happens to an element."""
    return template.scope == LAYOUT and seal_around(element) is not None
