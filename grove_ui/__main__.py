import os
import sys

if sys.argv[1:2] == ["lsp"]:
    # `python -m` puts the current folder first on the path, and an editor starts the server in the
    # folder that it has opened. A `yaml.py` there must not be imported.
    here = os.path.realpath(os.curdir)
    sys.path[:] = [each for each in sys.path if os.path.realpath(each) != here]

from grove_ui.cli import main

raise SystemExit(main())
