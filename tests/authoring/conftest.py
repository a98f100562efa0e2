from display import display  # noqa: F401
