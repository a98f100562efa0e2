"""Transitions and keyframe animations."""
