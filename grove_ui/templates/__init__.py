"""Compiles layout files into checked templates, from which widgets are built."""
