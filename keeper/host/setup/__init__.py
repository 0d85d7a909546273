"""What every game settles before round one: who plays, and the options."""
