"""Figures for a paper."""

from dataclasses import dataclass

from . import _core
from ._request import is_set
from ._tables import Path, path_bytes


@dataclass
class Figure:
    """A `name`, a `caption`, the `svg`, and the numbers that it draws as `csv`.

    One that is made for a paper also has `pgfplots` and `table`, in LaTeX. Otherwise they are "".
    """

    name: str
    caption: str
    svg: str
    csv: str
    pgfplots: str
    table: str

    def save(self, folder: Path, *, force: bool = False) -> None:
        """Writes NAME.svg, NAME.csv and any NAME.tex and NAME-table.tex. Makes the folder.

        Without `force`, it replaces only files that are still as overfit wrote them.
        """
        _core.save_figure(self, path_bytes(folder), is_set("force", force))

    def __repr__(self) -> str:
        return f"<Figure {self.name}>"

    def _repr_svg_(self) -> str:
        return self.svg


def by_name(figures: list[Figure]) -> dict[str, Figure]:
    return {figure.name: figure for figure in figures}
