"""An analysis as one HTML page."""

import html
import os
import re
from typing import Any

from . import _core
from ._analysis import Analysis, analyze
from ._errors import InputError
from ._figures import by_name
from ._running import Job, Progress
from ._tables import Path, is_path, path_bytes


class Report:
    """The page as `html`, and its `figures` by name. A notebook shows the page."""

    def __init__(self, core: _core.Report, analysis: Analysis) -> None:
        self._core = core
        self.analysis = analysis
        self.html = core.html
        self.figures = by_name(core.figures())

    def save(self, path: Path) -> None:
        """Writes the page. The file is replaced whole or not at all."""
        self._core.save(path_bytes(path))

    def __repr__(self) -> str:
        return f"<Report with the figures {', '.join(self.figures)}>"

    def _repr_html_(self) -> str:
        # In a frame, the page's styles do not reach the notebook.
        style = "width: 100%; height: 80vh; border: 0"
        return f'<iframe sandbox style="{style}" srcdoc="{html.escape(self.html)}"></iframe>'


def report(
    matrix: Any = None,
    *,
    output: Path | None = None,
    figures: Path | None = None,
    title: str | None = None,
    progress: Progress = None,
    **options: Any,
) -> Report:
    """An analysis in words, figures and exact fractions.

    Args:
        matrix, options: The arguments of `analyze`. An Analysis alone is shown as it is.
        output: Write the page to this file.
        figures: Write each figure to this folder, as SVG and CSV.
        title: What was analysed. Default: the file's name.
    """
    if is_path(matrix) and output is not None:
        if os.path.exists(matrix) and os.path.exists(output) and os.path.samefile(matrix, output):
            raise InputError(f"--output: {os.fsdecode(output)!r} is the input file")
    # A slip in a path should not come to light after the count.
    if figures is not None:
        _core.prepare_figure_folder(path_bytes(figures))
    if output is not None:
        _core.check_replaceable(path_bytes(output))
    if title is None and is_path(matrix):
        title = os.path.basename(os.fsdecode(matrix))
    if title is None:
        title = "Linear classifiers on ten points" if matrix is None else ""
    is_ready = isinstance(matrix, Analysis) and not options
    analysis = matrix if is_ready else analyze(matrix, progress=progress, **options)
    heading = title.encode("utf-8", "surrogateescape")
    job = Job(progress, input_notes=_without_source(analysis.matrix.notes))
    page = Report(job.run(_core.report, analysis._core, heading), analysis)
    if output is not None:
        page.save(output)
    if figures is not None:
        for figure in page.figures.values():
            figure.save(figures)
    return page


def _without_source(notes: list[str]) -> list[str]:
    """A reader's notes start with the file's path, which is no business of the page's readers."""
    source = re.match(r"(.*?: )\d+ objects?, ", notes[0]) if notes else None
    return [note.removeprefix(source[1]) for note in notes] if source else notes
