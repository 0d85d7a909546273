"""An offline voice host for table memory games."""
