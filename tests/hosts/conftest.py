from display import desktop, display  # noqa: F401
