"""Pixels only: cameras, detection, alignment, quality, embedding, tracking and liveness."""
