"""Controls that open above the screen."""
