"""The behaviour of the standard controls, imported on first use.

They are written on `grove_ui.authoring` alone, and tests/authoring/test_contract.py sees to that.

A control's look is the component of the same name in `widgets/`.
"""
