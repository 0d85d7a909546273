"""Saying, asking and waiting, whatever the game."""
