"""Lets `python -m pirateboard` stand for the command."""

from .cli import main

raise SystemExit(main())
