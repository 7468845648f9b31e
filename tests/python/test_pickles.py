"""A stored pickle must open in every later release, so it names only what is public."""

import copy
import math
import pickle
import warnings
from collections.abc import Callable
from fractions import Fraction
from pathlib import Path
from typing import Any

import pytest

import overfit

POINTS = "tools/examples/ten_points.csv"


class PublicOnly(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        assert module in ("overfit", "overfit.family", "builtins", "decimal", "fractions")
        assert not name.startswith("_")
        return super().find_class(module, name)


@pytest.fixture
def reopened(tmp_path: Path) -> Callable[[Any], Any]:
    def reopen(value: Any) -> Any:
        (tmp_path / "pickle").write_bytes(pickle.dumps(value))
        with open(tmp_path / "pickle", "rb") as file, warnings.catch_warnings():
            warnings.simplefilter("error")
            return PublicOnly(file).load()

    return reopen


@pytest.mark.parametrize(
    "make",
    [
        lambda: overfit.analyze(eps=0.4, engine="sample", samples=50, prior="uniform"),
        lambda: overfit.select(POINTS),
        lambda: overfit.series(vary="train=3,4"),
        overfit.graph,
        overfit.claims,
        lambda: overfit.model.closed_form("ball", objects=20, errors=5, radius=2),
        lambda: overfit.tail(objects=40000, train=20000, errors=20000, at=0),
        lambda: overfit.bound.sauer(objects=40000, capacity=20000),
    ],
)
def test_a_result(reopened: Callable[[Any], Any], make: Callable[[], overfit.Record]) -> None:
    result = make()
    for twin in (reopened(result), copy.deepcopy(result)):
        assert twin == result
        assert twin.to_frame().shape == result.to_frame().shape
    flat = reopened(result)
    numbers = [name for name in result if isinstance(result[name], (int, Fraction))]
    assert [str(flat[name]) for name in numbers] == [str(result[name]) for name in numbers]


def test_what_needs_the_counts_says_so(reopened: Callable[[Any], Any]) -> None:
    twin = reopened(overfit.analyze(eps=0.4))
    assert "109/126" in repr(twin)
    for call in (twin.write, lambda: twin.save("unwritten"), lambda: overfit.analyze(twin)):
        with pytest.raises(overfit.InputError, match="pickle"):
            call()
    found = overfit.extremal(objects=6, classifiers=2, eps=0.5)
    assert overfit.analyze(reopened(found), eps=0.5).curve[0].overfitting == found.value


def test_a_report_can_still_be_saved(reopened: Callable[[Any], Any], tmp_path: Path) -> None:
    report = overfit.report(bounds="sc")
    twin = reopened(report)
    twin.save(tmp_path / "page.html")
    twin.figures["paper"].save(tmp_path)
    assert (tmp_path / "page.html").read_text() == report.html
    assert (tmp_path / "paper.tex").read_text() == report.figures["paper"].pgfplots


def test_inputs(reopened: Callable[[Any], Any]) -> None:
    family = overfit.family.linear(POINTS)
    twin = reopened(family)
    assert (twin.write(), twin.notes) == (family.write(), family.notes)
    assert twin.describe() == family.describe()
    columns = {"id": ["p", "q"], "label": ["1/3", 2], "y": ["NA", "1.0"]}
    data = overfit.read_data(columns, label="y", exact_labels=True)
    for name in ("features", "points", "labels", "ids", "notes"):
        assert getattr(reopened(data), name) == getattr(data, name)
    found = reopened(overfit.check_conjecture(lambda *case: 0, objects=2))
    assert found.counterexample.matrix.objects == 2
    assert reopened(overfit.analyze) is overfit.analyze


def test_the_first_release_s_pickle_opens() -> None:
    with open(Path(__file__).with_name("version_1.pickle"), "rb") as file:
        result, tail, matrix, family, data = PublicOnly(file).load()
    assert result.curve[0].overfitting == Fraction(109, 126) == result.to_frame().overfitting[0]
    assert 62 < result.curve[0].exponential.lower < 63
    assert tail.probability == Fraction(11, 42) and "mass" in tail.figures()
    assert (matrix.names, matrix.to_list()) == (["u", "v"], [[0, 1], [0, 0]])
    assert family.classifiers == 3 == len(family.describe().splitlines()) - 1
    assert (data.points, data.labels) == ([[Fraction(1, 10)], [2]], ["0", "1"])


def test_a_stored_wide_enclosure_gives_no_middle() -> None:
    with open(Path(__file__).with_name("version_1_wide.pickle"), "rb") as file:
        result = PublicOnly(file).load()
    uniform, guarantee = result.curve[0].uniform, result.guarantees.uniform
    assert uniform.lower < uniform.upper / 2 and math.isnan(float(uniform))
    assert guarantee.lower < guarantee.upper == guarantee.decimal
    assert float(result.curve[0].exponential) == pytest.approx(13.5 * math.exp(-1.45))
