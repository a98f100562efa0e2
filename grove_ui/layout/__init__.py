"""CSS flexbox, grid and absolute positioning for a tree of boxes. It knows no widgets."""
