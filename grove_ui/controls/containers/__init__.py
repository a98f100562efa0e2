"""Controls that arrange the children that they are given."""
