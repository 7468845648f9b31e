"""Figures for a paper."""

from . import _core
from ._request import is_set
from ._tables import Path, path_bytes


class Figure:
    """A `name`, a `caption`, the `svg`, and the numbers that it draws as `csv`.

    One that is made for a paper also has `pgfplots` and `table`, in LaTeX. Otherwise they are "".
    """

    def __init__(self, core: _core.Figure) -> None:
        self._core = core
        self.name, self.caption, self.svg, self.csv = core.name, core.caption, core.svg, core.csv
        self.pgfplots, self.table = core.pgfplots, core.table

    def save(self, folder: Path, *, force: bool = False) -> None:
        """Writes NAME.svg, NAME.csv and any NAME.tex and NAME-table.tex. Makes the folder.

        Without `force`, it replaces only files that are still as overfit wrote them.
        """
        self._core.save(path_bytes(folder), is_set("force", force))

    def __repr__(self) -> str:
        return f"<Figure {self.name}>"

    def _repr_svg_(self) -> str:
        return self.svg


def by_name(figures: list[_core.Figure]) -> dict[str, Figure]:
    return {figure.name: Figure(figure) for figure in figures}
