"""A doubt about a table is a refusal. Under as_is it stays with every result, and is warned of."""

import pickle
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

ONES = {"svm": [1, 1, 0, 1] * 5, "tree": [1, 0, 1, 1] * 5}
WITH_IDS = pandas.DataFrame({"x": [9, 1, 4, 2], "user_id": [5, 6, 8, 7], "class": [0, 1, 1, 0]})
WIDE = [[1, 5, 2, 7], [2, 3, 9, 1], [4, 4, 4, 4], [0, 8, 1, 3]]
OCCAM: dict[str, Any] = {"train": 3000, "prior": 0.01, "eta": 0.05}


def only_warning(call: Callable[[], object]) -> str:
    with pytest.warns(UserWarning) as caught:
        call()
    (warning,) = caught
    assert warning.filename == __file__
    return str(warning.message)


ON_A_MATRIX = {
    "read_matrix": overfit.read_matrix,
    "analyze": overfit.analyze,
    "report": lambda table, **options: overfit.report(table, **options).analysis,
    "series": lambda table, **options: (
        overfit.series(table, vary="train=3", **options).points[0].analysis
    ),
    "graph": overfit.graph,
    "hasse": overfit.hasse,
    "capacity": overfit.capacity,
    "formula": overfit.formula,
    "select": lambda table, **options: overfit.select(matrices=[table], **options),
}
ON_DATA = {
    "read_data": overfit.read_data,
    "neighbours": overfit.neighbours,
    "select": overfit.select,
    "stump": overfit.family.stump,
    "analyze": lambda table, **options: overfit.analyze(table, family="stump", **options),
    "gaussian": lambda table, **options: overfit.gaussian(table, sigma=1, radius=2, **options),
}


@pytest.mark.filterwarnings("ignore:.*equally near")
@pytest.mark.parametrize(
    "call, read, table, advice",
    [(call, overfit.read_matrix, ONES, "correct=True") for call in ON_A_MATRIX.values()]
    + [(call, overfit.read_data, WITH_IDS, "drop='user_id'") for call in ON_DATA.values()],
    ids=[*ON_A_MATRIX, *ON_DATA],
)
def test_a_doubt(call: Any, read: Any, table: Any, advice: str) -> None:
    with pytest.raises(overfit.InputError, match=f"{advice}.*as_is=True"):
        call(table)
    with pytest.warns(UserWarning, match=advice):
        direct, ready = call(table, as_is=True), read(table, as_is=True)
    for result in (direct, call(ready), call(pickle.loads(pickle.dumps(ready)))):
        for notes in (result.notes, pickle.loads(pickle.dumps(result)).notes):
            assert [note.is_doubt for note in notes if advice in note] == [True]


def test_a_doubt_is_warned_of_once_and_reaches_every_output(tmp_path: Path) -> None:
    with pytest.warns(UserWarning):
        matrix = overfit.read_matrix(ONES, as_is=True)
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        result = overfit.analyze(overfit.analyze(matrix), eps=0.2)
        page = overfit.report(result).html
    result.save(tmp_path / "saved")
    for text in (result.write("json"), repr(result), (tmp_path / "saved").read_text(), page):
        assert "correct=True" in text
    assert repr(result).count("correct=True") == 1
    with pytest.warns(UserWarning):
        reopened = overfit.analyze(tmp_path / "saved")
    assert "correct=True" in repr(overfit.graph(reopened))
    assert "kept the best 1" in repr(overfit.graph(overfit.analyze([[0, 1], [0, 0]], best=1)))


def test_what_was_assumed_is_warned_of_at_the_user_s_line() -> None:
    assert "first 3 of 4" in only_warning(lambda: overfit.select(WIDE, [0, 1, 1, 0]))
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
