"""What every game has: rounds, voids, totals and a journal."""
