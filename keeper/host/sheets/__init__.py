"""What the games share in which a card is read, covered, answered on a sheet and marked."""
