"""Vectors only: gallery search, metrics and thresholds."""
