"""The one error that users are meant to read."""


class Problem(Exception):
    """Something that the user can put right. The message names the cause and the cure."""
