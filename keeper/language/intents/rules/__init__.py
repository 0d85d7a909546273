"""The rules for what no phrasing can list: numbers, names, negation, entries and edits."""
