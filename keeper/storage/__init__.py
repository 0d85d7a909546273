"""Deck files, settings and the journal."""
