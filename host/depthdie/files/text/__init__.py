"""Stat blocks as they are printed. `markup` makes plain text of them, and `reader` reads that."""
