"""The page for a shared screen and the page for phones, served by keeper itself."""
