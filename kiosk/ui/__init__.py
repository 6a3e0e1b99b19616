"""The window. The only code that imports Qt; it holds no SQL and no rules."""

from kiosk.ui.handler_faults import guard_handlers

guard_handlers()
