"""Puts a compiled document into a tree: as a new screen, or as an edit of the one that runs."""

from __future__ import annotations

from grove_ui.core import theming
from grove_ui.core.passes import held_back
from grove_ui.core.tree import Tree
from grove_ui.templates.model import Component, Document, Template


def clear(tree: Tree) -> None:
    """Take every widget out."""
    if hasattr(tree, "root"):
        with held_back(tree):
            tree.mounter.unmount(tree.root)
    tree.ids.clear()
    tree.problems.current.clear()


def show(tree: Tree, document: Document) -> None:
    """Fill an empty or cleared tree."""
    assert document.root is not None
    tree.document = document
    tree.builder.begin_frame()
    tree.builder.forget(types=True)
    theming.set_theme(tree, document.theme)
    with held_back(tree):
        tree.root = tree.builder.build(document.root, tree.context, None)
        tree.mounter.mount(tree.root)
    tree.needs_layout = True


def update(tree: Tree, document: Document) -> None:
    """Keep every widget that the edited document still has, with all its state."""
    from grove_ui.core.reconcile import Reconciler  # a program that ships may never reload

    assert document.root is not None
    old, tree.document = tree.document, document
    same_components = _keep_components(tree, old, document)
    same_rules = same_components and document.theme == tree.theme and document.sheet == old.sheet
    tree.builder.forget(types=not same_components)
    if same_rules:  # the cascade stays, and it holds the old list
        known = set(map(id, old.stock_sheets))
        old.stock_sheets += [sheet for sheet in document.stock_sheets if id(sheet) not in known]
        document.stock_sheets = old.stock_sheets
    tree.problems.clear()
    tree.builder.begin_frame()
    old_theme = tree.theme
    if not same_rules:
        theming.set_theme(tree, document.theme)
    tree.is_reloading = True
    try:
        with held_back(tree):
            Reconciler(tree, same_components).run(document.root)
            tree.reactor.flush()  # so that edited props reach the insides of components
    finally:
        tree.is_reloading = False
    tree.moved = True  # so that the hooks hear of it now, and not with the next change
    new_motion = document.animations != old.animations
    if not same_rules or new_motion:
        theming.restyle_all(tree, afresh=tree.theme.fonts != old_theme.fonts)


def _keep_components(tree: Tree, old: Document, new: Document) -> bool:
    """If no component was edited, let the new document share the ones that instances use."""
    if old.components.keys() != new.components.keys() or old.own_types != new.own_types:
        return False
    if not all(_is_same(old.components[name], each) for name, each in new.components.items()):
        return False
    for resolved in tree.builder.types.values():
        for name in resolved.types:
            if name not in new.components and new.component(name) is not old.component(name):
                return False
    for name, component in old.components.items():
        _take_positions(component.root, new.components[name].root)
    new.components = old.components
    return True


def _is_same(old: Component, new: Component) -> bool:
    from grove_ui.core.matching import same_tree

    def declared(component: Component) -> str:
        props = [(name, p.kind.name, p.default) for name, p in component.props.items()]
        return repr((props, component.state, component.events))

    return declared(old) == declared(new) and same_tree(old.root, new.root)


def _take_positions(old: Template, new: Template) -> None:
    old.source, old.node = new.source, new.node
    for pair in zip(old.children, new.children, strict=True):
        _take_positions(*pair)


def reset(tree: Tree) -> None:
    """Forget all that has changed since the load. Handles and their callbacks stay good."""
    tree.reactor.scope.reset()
    with held_back(tree):
        tree.mounter.unmount(tree.root)
        named = [w for w in tree.ids.values() if w.template.id and w not in tree.added]
        tree.ids.clear()
        for element in dict.fromkeys([tree.root, *named]):  # the next update claims them by id
            tree.builder.renew(element, element.template, tree.context)
            element.parent = None
    tree.added.clear()
