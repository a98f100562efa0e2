"""Ready-made screens: the gallery, the starters and the built-in tools."""
