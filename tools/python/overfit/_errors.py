"""What the package raises and warns of. Each message is the command line's."""

import inspect
import warnings


class InputError(ValueError):
    """A value, a file or a call outside the stated conditions."""


class LimitError(ValueError):
    """A sound job, number or file that is past a stated limit."""


def warn(message: str) -> None:
    """Points at the user's line, however deep the call, since Python warns once for each line."""
    frame, level = inspect.currentframe(), 1
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)
