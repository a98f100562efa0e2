"""Plots and colour bars."""
