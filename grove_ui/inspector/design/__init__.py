"""The visual editor: what the inspector loads only for designing. Frozen programs leave it out."""
