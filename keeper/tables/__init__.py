"""The real tables that a host script can play at: spoken and typed."""
