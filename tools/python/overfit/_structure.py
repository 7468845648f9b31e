"""The graph and the capacity of a family, and nearest neighbours."""

from fractions import Fraction
from typing import Any, Literal

from . import _core
from ._data import as_data, class_name
from ._matrix import as_matrix
from ._numbers import Number
from ._records import Record, Result, result
from ._running import Job, Progress, warned


class Vertex(Record):
    """A column's layer, the edges that leave and enter it, and its inferiority."""

    name: str
    errors: int
    upper: int
    lower: int
    inferiority: int
    component: int


class Graph(Result):
    """The result of `graph`. `write("dot")` and `write("graphml")` hold every edge."""

    _tables = ("classifiers", "connectivity_profile")

    objects: int
    vertices: int
    edges: int
    components: int
    sources: list[str]
    minimal: list[str]
    profile: list[int]
    connectivity_profile: list[Record]
    classifiers: list[Vertex]


class Hasse(Result):
    """The result of `hasse`. A cover has "from", "to" and "objects", which count from 1."""

    _tables = ("covers",)

    objects: int
    vertices: int
    edges: int
    covers: list[Record]


class Capacity(Result):
    """The result of `capacity`. Unless `exact`, it is a lower bound. `shattered` counts from 1."""

    _tables = ("growth",)

    objects: int
    classifiers: int
    capacity: int
    exact: bool
    at_most: int
    shattered: list[int]
    growth: list[Record]


class Neighbours(Result):
    """The result of `neighbours`.

    profile[j - 1] is the share of objects whose j-th neighbour is of another class.
    """

    _tables = ("profile",)

    objects: int
    train: int
    neighbours: int
    vote_ties: str
    ccv: Fraction
    profile: list[Fraction]


def graph(
    matrix: Any = None, *, threads: int | None = None, progress: Progress = None, **reading: Any
) -> Graph:
    """The graph of classifiers that differ on one object, and its profiles.

    The arguments are as in `analyze`.
    """
    job = Job(progress, threads=threads)
    return result(Graph, job.run(_core.graph, as_matrix(matrix, reading, progress)._core))


def hasse(
    matrix: Any = None,
    *,
    max_edges: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
    **reading: Any,
) -> Hasse:
    """The Hasse diagram: an edge from each column to each least one that contains its errors.

    It is refused past `max_edges`. The other arguments are as in `analyze`.
    """
    job = Job(progress, max_edges=max_edges, threads=threads)
    return result(Hasse, job.run(_core.hasse, as_matrix(matrix, reading, progress)._core))


def capacity(
    matrix: Any = None,
    *,
    max_work: Number | None = None,
    max_size: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
    **reading: Any,
) -> Capacity:
    """The VC dimension of a matrix, and its growth function up to `max_size` objects.

    Past `max_work` (default: "5s") they are lower bounds. The other arguments are as in `analyze`.
    """
    job = Job(progress, max_work=max_work, max_size=max_size, threads=threads)
    found = result(Capacity, job.run(_core.capacity, as_matrix(matrix, reading, progress)._core))
    if not found.exact:
        warned("the capacity is only a lower bound: a larger --max-work may settle it")
    return found


def neighbours(
    data: Any,
    y: Any = None,
    *,
    k: int = 1,
    train: int | None = None,
    positive: object = None,
    vote_ties: Literal["first", "pessimistic", "optimistic"] | None = None,
    max_work: Number | None = None,
    threads: int | None = None,
    progress: Progress = None,
    **reading: Any,
) -> Neighbours:
    """The exact CCV of the vote of the k nearest training objects, and the compactness profile.

    Args:
        data, y, reading: A Data, or the arguments of `read_data`.
        positive: Set this class against all others.
        vote_ties: A tied vote goes to the class that appears first (default), to a wrong class,
            or to the right one.
        max_work: Refuse a job estimated at more time of one core. Default: "100s".
    """
    job = Job(progress, k=k, train=train, vote_ties=vote_ties, max_work=max_work, threads=threads)
    points = as_data(data, y, reading, progress)
    core = points._core
    if positive is not None:
        core = _core.one_against_rest(core, class_name(points, positive))
    return result(Neighbours, job.run(_core.neighbours, core))
