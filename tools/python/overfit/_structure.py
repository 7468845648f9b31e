"""The graph and the capacity of a family, and nearest neighbours."""

from fractions import Fraction
from typing import Any, Literal

from ._numbers import Number
from ._records import Record, Result, result
from ._running import Progress, run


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
    ccv_ties_for: Fraction
    ccv_ties_against: Fraction
    profile: list[Fraction]


def graph(
    matrix: Any = None, *, threads: int | None = None, progress: Progress = None, **options: Any
) -> Graph:
    """The graph of classifiers that differ on one object, and its profiles.

    The arguments are as in `analyze`.
    """
    return result(Graph, run("graph", locals()))


def hasse(
    matrix: Any = None,
    *,
    max_edges: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
    **options: Any,
) -> Hasse:
    """The Hasse diagram: an edge from each column to each least one that contains its errors.

    It is refused past `max_edges`. The other arguments are as in `analyze`.
    """
    return result(Hasse, run("hasse", locals()))


def capacity(
    matrix: Any = None,
    *,
    max_work: Number | None = None,
    max_size: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
    **options: Any,
) -> Capacity:
    """The VC dimension of a matrix, and its growth function up to `max_size` objects.

    Past `max_work` (default: "5s") they are lower bounds. The other arguments are as in `analyze`.
    """
    return result(Capacity, run("capacity", locals()))


def neighbours(
    data: Any,
    y: Any = None,
    *,
    k: int = 1,
    train: Number | None = None,
    positive: object = None,
    vote_ties: Literal["pessimistic", "optimistic", "first"] | None = None,
    max_work: Number | None = None,
    threads: int | None = None,
    progress: Progress = None,
    **options: Any,
) -> Neighbours:
    """The exact CCV of the vote of the k nearest training objects, and the compactness profile.

    Args:
        data, y, options: A Data, or the arguments of `read_data`.
        positive: Set this class against all others.
        vote_ties: A tied vote goes to a wrong class (default), to the right one, or to the class
            that appears first.
        max_work: Refuse a job estimated at more time of one core. Default: "100s".
    """
    return result(Neighbours, run("neighbours", locals()))
