# noqa: N999
"""PyOpenGL's hook takes all its modules, and this one would bring Tcl and Tk into every game."""

excludedimports = ["tkinter"]  # a program that imports it still gets it
