"""The desktop app's entry point."""

from kiosk.cli import main

main()
