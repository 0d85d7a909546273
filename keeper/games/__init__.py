"""Each game's cards, rules and scoring. No I/O, clock or unseeded chance."""
