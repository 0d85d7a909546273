"""Hosting MemoRandom. Start at script.py, which follows the rule sheet."""
