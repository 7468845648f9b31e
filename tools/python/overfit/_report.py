"""An analysis as one HTML page."""

import html
from typing import Any

from . import _core
from ._analysis import Analysis, analysis_from
from ._bounds import with_user_bounds
from ._figures import by_name
from ._request import is_set
from ._running import Progress, run
from ._tables import Path, path_bytes


class Report:
    """The page as `html`, and its `figures` by name. A notebook shows the page."""

    def __init__(self, core: _core.Page, analysis: Analysis) -> None:
        self.analysis = analysis
        self.html = core.html()
        self.figures = by_name(core.figures())

    def save(self, path: Path, *, force: bool = False) -> None:
        """Writes the page, whole or not at all.

        Without `force`, it replaces only a report that is still as overfit wrote it.
        """
        _core.save_page(self.html, path_bytes(path), is_set("force", force))

    def __repr__(self) -> str:
        return f"<Report with the figures {', '.join(self.figures)}>"

    def _repr_html_(self) -> str:
        # In a frame, the page's styles do not reach the notebook.
        style = "width: 100%; height: 80vh; border: 0"
        return f'<iframe sandbox style="{style}" srcdoc="{html.escape(self.html)}"></iframe>'


def report(
    matrix: Any = None,
    y: Any = None,
    *,
    output: Path | None = None,
    figures: Path | None = None,
    title: str | None = None,
    force: bool = False,
    progress: Progress = None,
    **options: Any,
) -> Report:
    """An analysis in words, figures and exact fractions.

    Args:
        matrix, y, options: The arguments of `analyze`. An Analysis alone is shown as it is.
        output: Write the page to this file.
        figures: Write each figure to this folder, as SVG and CSV. With bounds, the figure "paper"
            comes in LaTeX too.
        title: What was analysed. Default: the file's name.
        force: Replace files that overfit did not write, or that were edited since.
    """
    answer = run("report", with_user_bounds(locals()))
    page = answer.output.value()
    if isinstance(matrix, Analysis) and not options:
        return Report(page, matrix)
    return Report(page, analysis_from(answer._replace(output=page.analysis())))
