"""Downloading and keeping model files."""
