"""The behaviour of the standard controls, one module each, imported on first use.

A control's look is the component of the same name in `widgets/`.
"""
