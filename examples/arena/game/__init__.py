"""The rules and the drawing of the game. Its UI is all in the `ui` folder."""
