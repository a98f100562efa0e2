# noqa: N999
"""Bundles Narwhals only with a program that has data frames to show."""

from typing import Any


def hook(api: Any) -> None:
    if any(map(api.module_graph.find_node, ("pandas", "polars", "pyarrow"))):
        api.add_imports("narwhals.stable.v2")
