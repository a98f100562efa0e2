"""Controls that show a row for each item of a sequence."""
