"""Buttons, toggles, ranges and other controls that need no special base."""
