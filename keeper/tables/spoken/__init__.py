"""The table with a voice and ears."""
