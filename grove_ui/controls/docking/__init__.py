"""The `dock`: its arrangement as a tree and as data, its geometry, and its gestures."""
