"""Editors of colours, vectors, dates and paths, which are made of simpler controls."""
