"""Controls that show or capture keys and pad buttons."""
