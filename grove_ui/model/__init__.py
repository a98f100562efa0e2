"""The program's data as users edit it: its places, their types, and the history of changes."""
