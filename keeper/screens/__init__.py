"""Terminal and web views of what the host chose to show."""
