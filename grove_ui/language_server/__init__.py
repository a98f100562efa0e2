"""The Language Server Protocol, by pygls, over the answers of `grove_ui.assist`."""
