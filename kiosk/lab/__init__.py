"""Evaluation, similarity analysis, benchmarks and training."""
