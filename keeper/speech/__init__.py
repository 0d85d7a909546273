"""Sound: devices, endpointing, voices, recognisers and model files. Knows words, not games."""
