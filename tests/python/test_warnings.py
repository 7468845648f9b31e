"""A doubt reaches the user as a warning, at the user's own line."""

import resource
import warnings
from collections.abc import Callable
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy
import pandas
import pytest

import overfit

ONES = [[1, 1], [1, 0], [0, 1], [1, 1]]
WITH_IDS = pandas.DataFrame({"x": [9, 1, 4, 2], "user_id": [5, 6, 8, 7], "class": [0, 1, 1, 0]})
WIDE = [[1, 5, 2, 7], [2, 3, 9, 1], [4, 4, 4, 4], [0, 8, 1, 3]]
OCCAM: dict[str, Any] = {"train": 3000, "prior": 0.01, "eta": 0.05}


def only_warning(call: Callable[[], object]) -> str:
    with pytest.warns(UserWarning) as caught:
        call()
    (warning,) = caught
    assert warning.filename == __file__
    return str(warning.message)


@pytest.mark.parametrize(
    "name", ["read_matrix", "analyze", "report", "graph", "hasse", "capacity", "select"]
)
def test_a_doubt_about_a_matrix(name: str) -> None:
    keyword = {"read_matrix": {"source": ONES}, "select": {"matrices": [ONES], "penalty": "finite"}}
    arguments = keyword.get(name, {"matrix": ONES})
    assert "correct=True" in only_warning(lambda: getattr(overfit, name)(**arguments))


@pytest.mark.parametrize(
    "call",
    [
        overfit.read_data,
        overfit.neighbours,
        overfit.select,
        overfit.family.stump,
        lambda data: overfit.gaussian(data, sigma=1, radius=2),
    ],
)
def test_a_doubt_about_data(call: Callable[[Any], object]) -> None:
    assert "'user_id' was read as a feature" in only_warning(lambda: call(WITH_IDS[::-1]))


def test_what_was_assumed() -> None:
    assert "as a classifier" in only_warning(lambda: overfit.analyze({"label": [0, 1, 0]}))
    board = pandas.DataFrame({"model": ["svm", "knn"], "q1": [0, 1], "q2": [0, 0]})
    assert "transpose=True" in only_warning(lambda: overfit.analyze(board.set_index("model")))
    assert "first 3 of 4" in only_warning(lambda: overfit.select(WIDE, [0, 1, 1, 0]))
    assert "'p' for the positive" in only_warning(lambda: overfit.family.threshold([1, 2], [*"pq"]))
    assert "lower bound" in only_warning(lambda: overfit.capacity(max_work=0))


def test_a_checkpoint_that_cannot_be_written(tmp_path: Path) -> None:
    path, limits = tmp_path / "work", resource.getrlimit(resource.RLIMIT_FSIZE)

    def fill_the_disk(stage: str, done: float) -> None:
        if path.exists():
            resource.setrlimit(resource.RLIMIT_FSIZE, (1, limits[1]))
            raise TimeoutError

    endless: dict[str, Any] = {"engine": "sample", "samples": 10**12, "max_work": "none"}
    try:
        with pytest.warns(UserWarning, match="last good one"), pytest.raises(TimeoutError):
            overfit.analyze(**endless, checkpoint=path, progress=fill_the_disk, threads=1)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_plain_input_is_read_in_silence() -> None:
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert overfit.bound.occam(**OCCAM, train_error_rate=Fraction(1, 3)).train_errors == 1000
        assert overfit.bound.finite(train=10, count=1e40, eta=1e-30).count == 10**40
        for eps in (pandas.Series([0.4], dtype="float32"), numpy.array(0.4)):
            assert overfit.analyze(ONES, correct=True, eps=eps).curve[0].eps == Fraction(2, 5)
