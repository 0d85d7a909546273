"""Reads options and wires the rest together."""
