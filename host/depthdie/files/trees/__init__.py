"""Other tools' JSON, YAML and XML. `reader` finds the creatures, by the paths in `layouts`."""
