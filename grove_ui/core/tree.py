"""The retained tree: its elements, and the state that they share.

An `Element` is the engine's side of a widget. The `Widget` that users hold only refers to one, and
is not even made for a plain panel, text or image until something asks for it.
"""

from __future__ import annotations

from _thread import get_ident
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, Protocol, TypeAlias, TypeVar
from weakref import WeakSet

from grove_ui.bindings import Binding, Reactor, Scope, StateScope
from grove_ui.core.appearance import Appearance
from grove_ui.core.clock import Clock
from grove_ui.core.hooks import Hooks
from grove_ui.core.problems import Problems
from grove_ui.core.resolved_type import ResolvedType
from grove_ui.document.assets import Assets
from grove_ui.errors import Position
from grove_ui.layout import LayoutTree, Node
from grove_ui.scene.resources import Resources
from grove_ui.scene.scene import Scene
from grove_ui.style.cascade import Cascade, InheritedStyle
from grove_ui.style.theme import Theme
from grove_ui.style.tokens import Tokens
from grove_ui.templates.model import LAYOUT, Document, Template

S = TypeVar("S")

EMPTY: Mapping[str, Any] = {}
NO_NAMES: frozenset[str] = frozenset()


class Context:
    """Where a template is evaluated: in the layout, in an instance of a component, or in a row."""

    __slots__ = ("copied", "layer", "owner", "scope", "state")

    def __init__(self, scope: Scope, owner: Element | None = None, layer: int = 0) -> None:
        self.scope = scope
        self.owner = owner  # the instance, inside a component
        self.layer = layer  # the owner's layer that names the component
        self.state: StateScope | None = None
        self.copied = NO_NAMES  # the props whose plain readers hold a copy, and not a binding

    def set(self, name: str, value: Any) -> None:
        self.scope.set(name, value)


class MemberGroup:
    """Stands among an element's members for any number of children, all from one template."""

    def __init__(self, template: Template) -> None:
        self.template = template
        self.rows: list[Element] = []

    def start(self) -> None:
        """Its parent has been mounted."""

    def stop(self) -> None:
        """Stop following data. The caller sees to the rows."""

    def window(self) -> tuple[list[tuple[int, Element]], int] | None:
        """If only some of its items have rows: each row with its index, and the number of items."""
        return None

    def position(self, key: str) -> Position:
        return self.template.position(key)


class Element:
    """A box in the tree. Subclasses add what a kind of widget measures and draws.

    It is *built* once it has a template and a tree, and *mounted* while every `if` above it is
    true. Only then has it a layout node, a style and live bindings. It keeps its props and its
    children in between.
    """

    # What every element needs has a slot, since large screens are bound by memory traffic. What
    # few need, and what subclasses add, has a default in the class and goes in the `__dict__`.
    __slots__ = (
        "__dict__", "__weakref__", "appearance", "base", "behaviour", "bindings", "box", "classes",
        "computed", "condition", "context", "depth", "extra_nodes", "for_children", "handle", "id",
        "important", "inline", "inner", "is_animated", "is_built", "is_complete", "is_direct",
        "is_filled", "is_leaving", "is_mounted", "is_reusable", "layout_node", "look", "members",
        "mounted_children", "order", "overrides", "parent", "props", "resolved", "scene_index",
        "states", "styled_in", "template", "tree",
    )  # fmt: skip
    tree: Tree
    template: Template
    context: Context
    resolved: ResolvedType
    layout_node: Node
    depth: int
    styled_in: int  # the frame of its first style, or in which its row got another item

    top_layer = False  # laid out in the window and drawn above all else, as a popup is
    repeater: ClassVar[Any] = None  # a subclass of `Repeat` that runs a `for` among its children
    layout_defaults = EMPTY  # longhands for layout, which any rule overrides
    has_own_shape = False  # it is not its box: it draws its own outline, and says what it `covers`
    zoom = 1.0  # how much transforms at rest magnify it, once core/sharpening.py follows it
    is_closing = False  # an overlay that is only still there for its exit animation
    animated: dict[str, Any] | None = None  # the longhands that motion shows over all others
    in_motion = NO_NAMES  # the longhands in anything that it is playing or holding
    control_style: Mapping[str, tuple[Any, bool]] = EMPTY  # as given, and whether it is important
    control_defaults: Mapping[str, Any] = EMPTY  # those that are not, as longhands
    # Those that its container set, and that container's part and class when it did.
    placement: tuple[frozenset[str], object] = NO_NAMES, None
    inner_classes: Mapping[int, tuple[str, ...]] = {}  # bound by its components, by layer
    listeners: Mapping[str, list[Callable[..., Any]]] = EMPTY
    parts: dict[str, Element] | None = None
    slot_host: Element | None = None  # the part that holds the children that it was given
    look_host: Element | None = None  # the part of its look that holds the look's slot
    leaving: Sequence[Element] = ()  # children that play an exit
    plain_members: list[Member] | None = None  # `members`, if each is known to be one child
    reading_order: Mapping[Element, int] | None = None  # children's ranks, if not the tree's
    subject: list[tuple[Any, Any]] | None = None  # see core/subjects.py

    def __init__(self) -> None:
        self.handle: Any = None  # its `Widget`, once that exists
        self.behaviour: Any = None  # the same, if its class may have hooks
        self.props: dict[str, Any] = {}  # those of its class that have been set, by their keys
        self.parent: Element | None = None
        self.members: list[Member] | None = None  # None until its children are built
        self.mounted_children: Sequence[Element] = ()  # parts and overlays included
        self.id: str | None = None
        self.classes: tuple[str, ...] = ()
        self.states = NO_NAMES
        self.is_built = self.is_mounted = False
        self.is_complete = True  # false while it has waited under a false `if` since it was built
        self.is_animated = False  # motion has something running on it
        self.is_leaving = False  # still drawn for its exit animation, but deaf and unbound
        self.is_reusable = True  # see `forbid_reuse`
        self.inner: Sequence[Context] = ()  # one for each component that it is an instance of
        self.look: Context | None = None  # the one of those that is its class's look
        self.bindings: tuple[Binding, ...] = ()
        self.condition: Disposable | None = None  # follows its `if`
        self.inline: dict[str, tuple[Any, str]] | None = None  # style from Python or a binding
        self.important = EMPTY  # the longhands that a control has set above that
        self.overrides: dict[str, Any] | None = None  # both, as longhands
        self.appearance: Appearance | None = None  # None until it has been styled
        self.for_children: InheritedStyle | None = None
        self.computed = EMPTY  # the longhands that are set or inherited
        self.base = EMPTY  # the same without animations
        self.is_direct = False  # whether `computed` is its own, to write without a restyle
        self.is_filled = False  # whether its box is drawn even while its colour is transparent
        self.scene_index = -1  # its node in the scene
        self.extra_nodes: Sequence[int] = ()  # drawn after that, and before its children's
        self.box: bytes | None = None  # the quads of its background and border
        self.order: list[int] | None = None  # see core/order.py

    @property
    def widget(self) -> Any:
        if self.handle is None:
            self.tree.builder.make_widget(self)
        if self.is_reusable:  # whoever gets it may keep it, or write to it
            self.forbid_reuse()
        return self.handle

    def forbid_reuse(self) -> None:
        """Call once it may hold anything that does not follow from its template and its data.

        Until then, a row around it can be given another item, and nobody can tell it from new.
        """
        element: Element | None = self
        while element is not None and element.is_reusable:
            element.is_reusable, element = False, element.parent

    # What the engine calls.

    def mounted(self) -> None:
        """It has entered the tree with its props and children, but has no style yet."""
        if self.behaviour is not None:
            self.behaviour.mounted()

    def unmounted(self) -> None:
        """It is about to leave the tree."""
        if self.behaviour is not None:
            self.behaviour.unmounted()

    def changed(self, name: str) -> None:
        """A prop has a new value. Only called while mounted."""
        if self.behaviour is not None:
            self.behaviour.changed(name)

    def resized(self) -> None:
        """Layout gave it a first or a new size. Only called if its layout node is watched."""
        if self.watches_size:
            self.behaviour.resized()

    def restyled(self) -> None:
        """`computed` is there for the first time or has changed; or the theme, scale or files."""

    def refresh(self) -> None:
        """Called once before the next layout after `request_refresh`: measure content here.

        It also comes before the first paint after an eviction, so quads that are made here may be
        kept until it is next called.
        """

    def content_quads(self) -> bytes:
        """What it draws over its box. Called after layout, on any repaint."""
        return b""

    def covers(self, x: float, y: float) -> bool:
        """If it `has_own_shape`: whether that is at a point, measured from its top left."""
        return False

    def zoomed(self) -> None:
        """Its `zoom` is new."""
        self.request_paint()

    def subject_changed(self) -> None:
        """It now stands for another record or item."""

    # What its class says of it.

    @property
    def _traits(self) -> Any:
        return self.resolved.base if self.handle is None else self.handle

    @property
    def watches_size(self) -> bool:
        return self.behaviour is not None and bool(self.behaviour.watches_size)

    @property
    def takes_children(self) -> bool:
        return bool(self._traits.takes_children)

    @property
    def takes_focus(self) -> bool:
        """The default of `focusable`."""
        return bool(getattr(self.behaviour, "takes_focus", False))

    @property
    def is_modal(self) -> bool:
        return False

    @property
    def aria_role(self) -> str:
        return str(self._traits.aria_role)

    def handles(self, event: str) -> bool:
        """Whether its class has a `handle_<event>` method."""
        return hasattr(self._traits, f"handle_{event}")

    # Requests.

    def request_refresh(self) -> None:
        self.tree.to_refresh[self] = None

    def request_paint(self) -> None:
        self.tree.to_paint[self] = None

    def set_state(self, name: str, on: object) -> None:
        """Switch a state that selectors test, such as `checked`."""
        if bool(on) != (name in self.states):
            self.states ^= {name}
            if self.is_mounted:
                self.tree.to_restyle[self] = None
            self.state_changed(name, bool(on))

    def state_changed(self, name: str, on: bool) -> None:
        pass

    def set_classes(self, classes: tuple[str, ...]) -> None:
        self.classes = classes
        if self.is_mounted:
            self.tree.to_restyle[self] = None

    def set_offset(self, x: float, y: float) -> None:
        """Shift it from where layout put it, at no cost in layout: for scrolling and placing."""
        if self.is_mounted:  # or else its node is another's, if it has had one
            self.tree.scene.set_offset(self.scene_index, x, y)
            self.tree.moved = True

    def show_animated(self, values: Mapping[str, Any] | None) -> None:
        """Show these longhands over all others, in place of those given before."""
        self.animated = dict(values) if values else None
        if self.is_mounted:
            self.tree.to_restyle[self] = None

    def keep_filled(self) -> None:
        """Draw its background even while transparent, as a colour animated in the table needs."""
        if not self.is_filled:
            self.is_filled, self.box = True, None
            self.request_paint()

    # Its templates.

    @property
    def templates(self) -> tuple[Template, ...]:
        """One for each layer, the outermost first."""
        return (self.template, *self.resolved.roots)

    def layer(self, number: int) -> tuple[Template, Context]:
        if number == 0:
            return self.template, self.context
        return self.resolved.roots[number - 1], self.inner[number - 1]

    def layers(self) -> Iterator[tuple[Template, Context]]:
        """Its templates with their contexts, the outermost first."""
        return map(self.layer, range(len(self.inner) + 1))

    def position(self, key: str) -> Position:
        """Where a key of it is written, or else where it is."""
        for template in self.templates:
            if key in template.node:
                return template.position(key)
        return self.template.position()

    @property
    def part_name(self) -> str | None:
        return self.template.part

    @property
    def part_owner(self) -> Element | None:
        """The instance whose component describes it, if any."""
        return self.context.owner

    def has_in_look(self, other: Element) -> bool:
        """Whether its class's look describes an element. A component built on it is no look."""
        return other.context.owner is self and other.context.layer >= self.resolved.class_layer

    def part(self, name: str) -> Element | None:
        return self.parts.get(name) if self.parts else None

    # Its place in the tree.

    def ancestors(self) -> Iterator[Element]:
        element = self.parent
        while element is not None:
            yield element
            element = element.parent

    def walk(self) -> Iterator[Element]:
        """This element and all that are mounted in it, parents first."""
        pending = [self]
        while pending:
            yield (element := pending.pop())
            pending += reversed(element.mounted_children)

    @property
    def built_children(self) -> list[Element]:
        """Those among its members, mounted or not."""
        children: list[Element] = []
        for member in self.members or ():
            if isinstance(member, Element):
                children.append(member)
            else:
                children += member.rows
        return children

    def children_as_read(self) -> Sequence[Element]:
        """Its mounted children, in the order of Tab and of screen readers."""
        if (ranks := self.reading_order) is None:
            return self.mounted_children
        return sorted(self.mounted_children, key=lambda child: ranks.get(child, len(ranks)))

    @property
    def painted_children(self) -> list[Element]:
        """The children that are drawn with it, back to front."""
        children, is_stacked = [], False
        for child in self.mounted_children:
            values = child.computed
            if "z_index" in values:
                is_stacked = True
            is_hidden = "visible" in child.props and not child.props["visible"]
            if not (is_hidden or child.top_layer or values.get("display") == "none"):
                children.append(child)
        if is_stacked:
            if self.tree.sort_by_depth:
                self.tree.sort_by_depth(children)
            children.sort(key=lambda child: child.computed.get("z_index") or 0)
        return children

    @property
    def is_enabled(self) -> bool:
        """Whether neither it nor an ancestor is disabled or leaving."""
        if self.is_leaving or self.props.get("disabled"):
            return False
        return self.parent is None or self.parent.is_enabled

    @property
    def is_shown(self) -> bool:
        """Whether it is mounted, and neither it nor an ancestor is hidden."""
        return (
            self.is_mounted
            and self.props.get("visible", True)
            and self.computed.get("display") != "none"
            and (self.parent is None or self.parent.is_shown)
        )

    def __repr__(self) -> str:
        name = self.template.type if self.is_built else self.handle.type
        return f"<{name}{'' if self.id is None else ' #' + self.id}>"


Member: TypeAlias = Element | MemberGroup


class Disposable(Protocol):
    def dispose(self) -> None: ...


class Building(Protocol):
    """What elements need of core/builder.py, which describes each method."""

    is_refusing: bool
    types: dict[str, ResolvedType]

    def begin_frame(self) -> None: ...
    def forget(self, types: bool) -> None: ...
    def resolve(self, name: str, scope: int = LAYOUT) -> ResolvedType: ...
    def blank(self, name: str, scope: int = LAYOUT) -> Template: ...
    def expect(self, count: int, template: Template) -> None: ...
    def build(
        self,
        template: Template,
        context: Context,
        parent: Element | None,
        element: Element | None = None,
    ) -> Element: ...
    def complete(self, element: Element) -> None: ...
    def copy_of(self, data: Any) -> Any: ...
    def make_widget(self, element: Element) -> None: ...
    def renew(self, element: Element, template: Template, context: Context) -> None: ...
    def member(self, template: Template, context: Context, parent: Element) -> Member: ...
    def expand(self, element: Element) -> list[Member]: ...


class Mounting(Protocol):
    """What elements need of core/mounter.py."""

    def start(self, member: Member) -> None: ...
    def stop(self, member: Member, animate: bool = False) -> None: ...
    def mount(self, element: Element) -> None: ...
    def unmount(self, element: Element) -> None: ...
    def relink(self, element: Element) -> None: ...
    def follow_condition(self, element: Element) -> None: ...


class Updating(Protocol):
    """What elements need of core/passes.py. Inside a pass, each does nothing."""

    @property
    def is_dirty(self) -> bool: ...
    def bind(self) -> None: ...
    def rebuild(self) -> None: ...


class Motion(Protocol):
    """What elements need of motion."""

    def restyled(
        self, element: Element, old: Mapping[str, Any], new: Mapping[str, Any], is_new: bool
    ) -> None:
        """An element that has, or had, a motion property has new values, which are applied already.

        It `is_new` in the frame in which it appears, when this may be called more than once.
        """

    def leave(self, element: Element, done: Callable[[], None]) -> bool:
        """Play its `exit`, then call `done`. False if it should just go."""

    def clear(self, element: Element) -> None:
        """Stop all that runs on an element."""

    def animate(self, element: Element, *args: Any, **kwargs: Any) -> Any: ...


class Tree:
    """What the elements of one UI share, with queues of those that have changed."""

    # Set when a document is shown.
    root: Element
    document: Document
    theme: Theme
    tokens: Tokens
    cascade: Cascade
    root_style: InheritedStyle

    # Set by the UI, since they rest on this module.
    builder: Building
    mounter: Mounting
    passes: Updating
    settle: Callable[[], None]  # runs the passes until nothing is left to do
    make_animator: Callable[[Tree], Motion]
    focus: Callable[[Element], object]
    press_in_hand: Callable[[], Callable[[], bool] | None]  # see `Router.press_in_hand`

    def __init__(
        self,
        assets: Assets,
        resources: Resources,
        size: tuple[float, float],
        scale: float,
        share: Tree | None = None,
    ) -> None:
        self.assets = assets
        self.resources = resources
        self.scene = Scene(resources.store)
        self.size = self.scene.size = size
        self.scale = self.scene.scale = scale
        self.direction: str | None = None  # of the locale
        self.pixel_art = False
        self.thread = get_ident()
        self.clock = Clock()
        self.hooks = Hooks()
        self.problems: Problems = Problems(lambda: self.reactor.cause)
        self.reactor: Reactor = Reactor(self.problems.report, share.reactor if share else None)
        self.context = Context(self.reactor.scope)
        self.layout = LayoutTree(self.scene.boxes)
        self.on_cue: Callable[[str, str | None], None] | None = None

        self.ids: dict[str, Element] = {}  # the global ones
        self.layers: list[Element] = []  # the mounted `top_layer` elements, back to front
        self.added: WeakSet[Element] = WeakSet()  # by Python, so a reload leaves them be
        # Here and below, dictionaries serve as sets that keep their order.
        self.having: dict[str, dict[Element, None]] = {}  # by common prop: those that have it set
        self.sort_by_depth: Callable[[list[Element]], None] | None = None  # siblings, in place
        self.on_prop: dict[str, Callable[[Element], object]] = {}  # for the names in `having`
        self.fluid: dict[Element, None] = {}  # those that have had percentage padding

        # A queue may hold elements that were unmounted since.
        self.to_relink: dict[Element, None] = {}
        self.to_restyle: dict[Element, None] = {}
        self.to_refresh: dict[Element, None] = {}
        self.to_adopt: dict[Element, None] = {}  # layout hears of children once they are styled
        self.to_paint: dict[Element, None] = {}
        # The rows that got an item since the passes last settled: a new one, or one scrolled to.
        self.refilled: dict[Element, bool] = {}
        self.needs_layout = True  # the window or the layers have changed
        self.order_is_stale = False
        self.order_version = 0
        self.moved = False  # something changed that needs no pass, but the hooks after them
        self.is_in_pass = False
        self.settlings = 0  # how often the passes have run until nothing was left to do
        self.is_reloading = False
        self._services: dict[Any, Any] = {}
        self._shared_services: dict[Any, Any] = share._shared_services if share else {}

    def walk(self) -> Iterator[Element]:
        """Every mounted element. One in a top layer may come twice."""
        for top in (self.root, *self.layers):
            yield from top.walk()

    def carry_on(self, result: object) -> None:
        """Take what one of the program's callbacks returned, so that it may be an `async def`."""
        self.reactor.carry_on(result, self.root, "async")

    def shared_service(self, make: Callable[[], S]) -> S:
        """The one instance of a class for all UIs that share their state, made on first use."""
        if make not in self._shared_services:
            self._shared_services[make] = make()
        found: S = self._shared_services[make]
        return found

    def service(self, make: Callable[[Tree], S]) -> S:
        """This UI's one instance of a class, made on first use."""
        if make not in self._services:
            self._services[make] = make(self)
        found: S = self._services[make]
        return found

    @property
    def animator(self) -> Motion:
        return self.service(self.make_animator)
