"""Declarative, hot-reloading UI for Python games, simulations and tools."""
