"""The window. The only code that imports Qt; it holds no SQL and no rules."""
