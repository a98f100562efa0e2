"""Quads, records and atlases: what is to be drawn, as plain data, with no OpenGL."""
