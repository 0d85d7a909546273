"""Shift Log."""
