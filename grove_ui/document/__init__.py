"""Finds and reads files: assets, YAML and JSON with positions, schemas and the watcher."""
