"""The stock themes, with their fonts, icons and art."""
