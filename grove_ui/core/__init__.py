"""The retained widget tree: widgets, and the passes that keep them built, styled and painted."""
