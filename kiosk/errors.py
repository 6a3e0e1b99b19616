"""The one kind of failure that users are shown."""


class KioskError(Exception):
    """Its text is for the user: the cause, then the remedy."""
