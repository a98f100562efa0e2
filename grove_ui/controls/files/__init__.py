"""The `file_dialog`, and what it needs to know of the file system."""
