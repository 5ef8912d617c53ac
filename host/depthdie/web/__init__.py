"""The players' pages: a screen that only reads, and a seat for each creature."""
