"""What an editor asks about layouts and themes, in terms of text and offsets, with no protocol.

Nothing here imports or runs any of the user's code.
"""
