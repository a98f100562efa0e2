"""Controls that the user types in."""
