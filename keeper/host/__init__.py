"""The conversation: one script per game, built from shared routines."""
