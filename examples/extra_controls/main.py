from pathlib import Path

import extra_controls  # noqa: F401 (importing it registers the types)

import grove_ui

grove_ui.App(Path(__file__).with_name("synth.yaml")).run()
