from grove_ui.cli import main

raise SystemExit(main())
