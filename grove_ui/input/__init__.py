"""Pointer, touch, keyboard and pad input: where an event goes, and what has focus."""
