"""Creatures under the GM's own headings: CSV, workbooks and TOML. `reader` reads their rows."""
