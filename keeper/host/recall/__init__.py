"""Room for Recall."""
