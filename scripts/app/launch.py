"""The desktop app's entry point."""

import multiprocessing

from kiosk.cli import main

# Worker processes start as this same program, and must not be taken for a command.
multiprocessing.freeze_support()
main()
