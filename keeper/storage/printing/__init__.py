"""A deck as a PDF: cards to cut out, an answer key and answer sheets."""
