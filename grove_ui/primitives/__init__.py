"""The widgets that draw content of their own: text, images and drawings."""
