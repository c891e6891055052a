"""Why there is no answer. Each error has the command's message."""


class Error(Exception):
    """Any refusal of sametick's."""


class MalformedError(Error, ValueError):
    """A field or key is unknown, missing or of the wrong form."""


class InvalidInputError(Error, ValueError):
    """A file or a value cannot be used, or is past a fixed limit."""


class OverBudgetError(Error):
    """The answer needs more work than `max_work` allows."""
