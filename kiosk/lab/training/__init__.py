"""Trains each kind of model again. The only package that imports PyTorch."""
