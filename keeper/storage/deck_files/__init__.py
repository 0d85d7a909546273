"""Reading cards from the files that people really have: spreadsheets, text and TOML."""
