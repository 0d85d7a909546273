"""What the ears lean towards, for each kind of reply."""
