"""What the package notes, warns of and raises."""

import inspect
import warnings
from collections.abc import Iterable
from typing import Any


class Note(str):
    """A line about a job, which is also data. Its wording may change, and its `code` does not.

    `values` has the facts that it names. `fields` has each option that it advises, as it is typed.
    `subject` is the file or the table that it is about. A note that `is_doubt` is warned of.
    """

    code: str
    values: dict[str, str]
    fields: dict[str, str]
    subject: str
    is_doubt: bool

    def __new__(cls, text: str, *data: Any) -> "Note":
        note = super().__new__(cls, text)
        note.code, note.values, note.fields, note.subject, note.is_doubt = data or (
            "refused", {}, {}, "", False,
        )
        return note

    @property
    def remark(self) -> str:
        """The text without the subject."""
        return self.removeprefix(f"{self.subject}: ") if self.subject else str(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return Note, (str(self), self.code, self.values, self.fields, self.subject, self.is_doubt)


def as_note(text: str, known: Iterable[Note] = ()) -> Note:
    """A note of which JSON or an old pickle has only the text, with its data if that is known."""
    if isinstance(text, Note):
        return text
    for note in known:
        if text.endswith(note.remark):
            subject = text.removesuffix(note.remark).removesuffix(": ")
            return Note(text, note.code, note.values, note.fields, subject, note.is_doubt)
    return Note(text, "remark", {}, {}, "", False)


def joined_notes(first: list[Note], more: list[Note]) -> list[Note]:
    """The first, and then those that say something new."""
    known = {note.remark for note in first}
    return first + [note for note in more if note.remark not in known]


class _Refusal(ValueError):
    @property
    def note(self) -> Note:
        """The cause as data."""
        return self.args[0] if self.args and isinstance(self.args[0], Note) else Note(str(self))


class InputError(_Refusal):
    """A value, a file or a call outside the stated conditions. Its `note` is the cause."""


class LimitError(_Refusal):
    """A sound job, number or file that is past a stated limit. Its `note` is the cause."""


class KeywordError(InputError, TypeError):
    """A keyword that the call has no use for."""


class PickledError(InputError, AttributeError):
    """A call that needs the library's own object, which no pickle holds."""


def refusal(note: Note, is_limit: bool) -> ValueError:
    if note.code == "already_read":
        return KeywordError(note)
    return LimitError(note) if is_limit else InputError(note)


def warn(message: str) -> None:
    """Points at the user's line, however deep the call, since Python warns once for each line."""
    frame, level = inspect.currentframe(), 1
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)
