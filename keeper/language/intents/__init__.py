"""From a remark to what it means. Start at interpreter.py; docs/understanding.md has the design."""
