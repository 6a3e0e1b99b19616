"""The similarity lab without its window: heatmaps, what a score rests on, and what a threshold would cost."""
