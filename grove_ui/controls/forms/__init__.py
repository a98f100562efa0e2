"""The `form`, which makes editors from an object."""
