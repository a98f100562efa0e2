"""The widgets that draw content of their own: text and images."""
