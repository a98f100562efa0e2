"""Sizes past which input is refused. Each is far above real use."""

FILE_BYTES = 16 * 2**20  # a layout, theme, config or translation
ASSET_BYTES = 256 * 2**20  # an image, font or sound, zipped or not
FILE_DEPTH = 200  # mappings and lists inside each other
FILE_VALUES = 400_000  # with aliases expanded
IMPORTS = 500  # files that one layout brings in
ZIP_ENTRIES = 100_000
TREE_DEPTH = 64  # widgets inside each other, with components expanded
WIDGETS = 100_000  # alive in one UI
GRID_TRACKS = 10_000  # along one axis
LENGTH = 10_000_000  # any length, in pixels
TEXT_LENGTH = 1_000_000  # characters in one widget or one computed value
RICH_TEXT_LENGTH = 200_000  # the same with tags, right-to-left letters or soft hyphens
WINDOW_SIDE = 16_384  # pixels
SCALE = 16  # framebuffer pixels to a logical one
FONT_SIZE = 1024
IMAGE_PIXELS = 8192 * 8192
DIGITS = 4000  # of a number; Python turns no more than 4,300 into text
UNDO_STEPS = 200  # unless the program sets `ui.history.limit`
CELLS_CHANGED = 100_000  # of a table, by one paste or deletion
CELLS_COPIED = 1_000_000
ROWS_COPIED = 200_000  # of a list's text
EXPRESSION_LENGTH = 2_000  # characters
EXPRESSION_ITEMS = 1_000_000  # items that one evaluation may make or visit
