"""What the package raises. Each message is the command line's."""


class InputError(ValueError):
    """A value, a file or a call outside the stated conditions."""

    __module__ = "overfit"


class LimitError(ValueError):
    """A sound job, number or file that is past a stated limit."""

    __module__ = "overfit"
