"""Words to meaning: entries, rows, claims, commands and verdicts. Pure."""
