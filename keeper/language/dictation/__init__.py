"""A sheet is a pure function of the whole turn so far. Nothing here sees the card in play."""
