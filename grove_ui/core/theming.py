"""Changes that restyle a whole tree: a new theme, window size, scale or set of files."""

from grove_ui.core import positions, styling
from grove_ui.core.passes import bind_all, held_back
from grove_ui.core.tree import Tree
from grove_ui.style.cascade import Cascade
from grove_ui.style.theme import Theme


def set_theme(tree: Tree, theme: Theme) -> None:
    """Start a new cascade. Also the way to pass on a new scale, direction or sheet."""
    document = tree.document
    tree.theme, tree.tokens = theme, theme.tokens
    sheets = document.stock_sheets, document.sheet
    tree.cascade = Cascade(theme, *sheets, tree.size, document.qualified_sheet)
    _find_root_style(tree)
    tree.hooks.new_theme()


def _find_root_style(tree: Tree) -> None:
    values = {"image_rendering": "pixelated"} if tree.pixel_art or tree.theme.pixel_art else {}
    if tree.direction is not None:
        values["direction"] = tree.direction
    tree.root_style = tree.cascade.root.override(values)


def restyle_all(tree: Tree, afresh: bool = False) -> None:
    """After `set_theme`. `afresh` also repaints what has the same values as before."""
    with held_back(tree):
        bind_all(tree)
        for element in tree.root.walk():
            if element.inline or element.control_style:
                styling.parse_own(element)
            if element.mounted_children and tree.cascade.positions:
                positions.number_children(element)
        styling.restyle(tree.root, afresh)


def repaint_all(tree: Tree) -> None:
    """Drop every quad and measurement: the scale or a file has changed."""
    set_theme(tree, tree.theme)
    restyle_all(tree, afresh=True)


def resize(tree: Tree, size: tuple[float, float], scale: float) -> None:
    if size != tree.size:
        tree.size = tree.scene.size = size
        tree.scene.touch()
        tree.needs_layout = tree.moved = True
        if tree.cascade.resize(size):
            _find_root_style(tree)
            tree.to_restyle[tree.root] = None
    if scale != tree.scale:
        tree.scale = tree.scene.scale = scale
        repaint_all(tree)
