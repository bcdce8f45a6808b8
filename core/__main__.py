"""`python -m core`: the command line, in a checkout."""

from .cli import main

raise SystemExit(main())
