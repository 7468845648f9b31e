import math
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import numpy
import pandas
import pytest

import overfit

ROWS = [[0, 1, 1], [1, 0, 1], [0, 0, 1], [1, 1, 0]]
ARRAY = numpy.array(ROWS)

pytestmark = pytest.mark.filterwarnings("ignore:.*(most cells are 1|was read as an object)")


@pytest.mark.parametrize(
    "source",
    [
        ROWS,
        tuple(map(tuple, ROWS)),
        ARRAY,
        list(ARRAY),
        numpy.asfortranarray(ARRAY),
        numpy.repeat(ARRAY, 2, axis=1)[:, ::2],
        *(ARRAY.astype(kind) for kind in (bool, "uint8", ">i4", "float16", "float32", object, str)),
        pandas.DataFrame(ROWS),
        pandas.DataFrame(ROWS).astype(bool),
        pandas.DataFrame(ROWS).astype("Int64"),
        dict(zip("xyz", zip(*ROWS))),
    ],
)
def test_every_container_gives_the_same_matrix(source):
    assert overfit.read_matrix(source).to_list() == ROWS


@pytest.mark.parametrize("source", [[0, 1], numpy.array([0, 1]), pandas.Series([0, 1])])
def test_one_column(source):
    assert overfit.read_matrix(source).to_list() == [[0], [1]]


def test_a_frame_keeps_its_names():
    names, ids = ["# svm, linear", '<b>"tree"</b>', "ĸ-нн"], ["Total", "7", "a\nb", "q"]
    frame = pandas.DataFrame(ROWS, columns=names, index=ids)
    result = overfit.analyze(frame)
    assert [column.name for column in result.chosen] == names
    assert result.matrix.to_frame().astype("int64").equals(frame)
    assert overfit.read_matrix(frame.T, transpose=True).names == names
    assert "<b>" not in result.matrix._repr_html_() + overfit.graph(frame)._repr_html_()


def test_a_frame_may_hold_its_ids_as_a_file_does():
    assert overfit.read_matrix(pandas.DataFrame({"on": list("pq"), "a": [0, 1]})).ids == list("pq")
    data = overfit.read_data(pandas.DataFrame({"id": [7, 9], "x": [1, 2], "class": [0, 1]}))
    assert (data.ids, data.features) == (["7", "9"], ["x"])


def test_a_computed_float_is_the_fraction_that_it_missed():
    assert overfit.analyze(eps=numpy.linspace(0, 1, 11)) == overfit.analyze(
        eps=[Fraction(tenths, 10) for tenths in range(11)]
    )
    for eps in (5 / 6, numpy.float32(5 / 6), 1 - 1 / 6):
        assert overfit.tail(objects=12, train=6, errors=5, eps=eps).probability == Fraction(1, 132)
    occam = overfit.bound.occam(train=3000, prior=0.1, eta=0.1, train_error_rate=2 / 3)
    assert occam.train_errors == 2000
    thirds = overfit.analyze([[0, 1], [0, 0]], prior=[1 / 3, 2 / 3]).occam.columns
    assert [column.mass for column in thirds] == [Fraction(1, 3), Fraction(2, 3)]
    for eps in (math.exp(-1), 0.3000000000001, math.exp(-99)):
        assert overfit.analyze(eps=eps).curve[0].eps == Fraction(repr(eps))


def test_equal_columns_are_merged_with_a_note():
    matrix = overfit.read_matrix({"svm": [0, 1], "tree": [1, 1], "knn": [0, 1]})
    assert (matrix.names, matrix.column_map, matrix.errors) == (["svm", "tree"], [0, 1, 0], [1, 2])
    assert "'knn' into 'svm'" in matrix.notes[0]


def test_other_conventions():
    assert overfit.read_matrix(1 - ARRAY.T, correct=True, transpose=True).to_list() == ROWS
    guesses = pandas.DataFrame({"truth": ["cat", "dog"], "lazy": ["cat", "cat"]})
    assert overfit.read_matrix(guesses, predictions="truth").to_list() == [[0], [1]]
    log = pandas.DataFrame({"q": [1, 2, 1, 2], "model": list("aabb"), "wrong": [0, 1, 1, 1]})
    assert overfit.read_matrix(log, long=("q", "model", "wrong")).to_list() == [[0, 1], [1, 1]]
    assert overfit.read_matrix([[0, 1], [None, None], [1, 1]], missing="drop").objects == 2
    assert overfit.read_matrix(Path("tools/examples/ten_points_matrix.csv")).classifiers == 92


@pytest.mark.parametrize(
    "source",
    [
        [],
        [[]],
        [[0, 1], [1]],
        [[0, 2], [1, 0]],
        [10, 11],
        [[0, 1], [None, None]],
        [[0, None], [1, None]],
        [[0.5, 1], [1, 0]],
        {"a": [0, 1], "b": [1]},
        numpy.zeros((2, 2, 2)),
        numpy.zeros((0, 3)),
        numpy.array([[0, -1], [1, 0]]),
        numpy.array([[0, 256], [1, 0]]),
        numpy.ma.masked_equal(ARRAY, 0),
        pandas.DataFrame({"a": [0, numpy.nan, 1]}),
        7,
    ],
    ids=repr,
)
def test_nothing_is_misread(source):
    with pytest.raises(ValueError):
        overfit.read_matrix(source)


@pytest.mark.parametrize(
    "eps", [0.4, "2/5", Fraction(2, 5), Decimal("4e-1"), numpy.float32(0.4), numpy.array([0.4])]
)
def test_eps_is_the_decimal_that_was_typed(eps):
    # The double nearest to 0.4 is above it, and gives a smaller probability.
    assert overfit.analyze(eps=eps).curve[0].overfitting == Fraction(109, 126)


def test_points_are_the_decimals_that_were_typed():
    X = [[0.1, 2], [0.3, 1e-20]]
    for source in (X, numpy.array(X, dtype="float32"), pandas.DataFrame(X).astype("float32")):
        data = overfit.read_data(source, [1.0, -1.0])
        assert data.points == [[Fraction(1, 10), 2], [Fraction(3, 10), Fraction(1, 10**20)]]
        assert data.labels == ["1", "-1"]


def test_data_in_any_form_gives_the_same_family():
    path = "tools/examples/ten_points.csv"
    frame = pandas.read_csv(path)
    expected = overfit.family.linear(path).write()
    X, y = frame[["x1", "x2"]], frame["label"]
    assert overfit.family.linear(frame).write() == expected
    assert overfit.family.linear(X.to_numpy(), y.to_numpy(), positive=1.0).write() == expected
    assert overfit.family.linear(overfit.read_data(X, y == 1)).write() == expected
    assert overfit.analyze(X, y, family="linear").matrix.write() == expected
    with pytest.raises(ValueError, match="one label for each of the 10 rows"):
        overfit.family.linear(X, y[:9])


def test_files_labels_and_choices(tmp_path):
    for name, guesses in {"svm": "uvv", "knn": "uuu"}.items():
        records = pandas.DataFrame({"q": [5, 6, 7], "guess": [*guesses]})
        records.to_json(tmp_path / f"{name}.json.gz", orient="records")
    truth = pandas.Series([*"vuu"], index=[7, 6, 5])
    matrix = overfit.read_matrix(sorted(tmp_path.iterdir()), per_file="q,guess", labels=truth)
    assert (matrix.names, matrix.to_list()) == (["knn", "svm"], [[0, 0], [0, 1], [1, 0]])
    assert overfit.graph({"a": [0, 1], "fold": [0, 1]}, drop=["fold"]).vertices == 1
    widened = numpy.array([[0.1, 7], [0.3, 8]], dtype="float32").astype(float)
    with pytest.warns(UserWarning, match="digits=6"):
        overfit.read_data(widened, labels=[0, 1])
    data = overfit.read_data(widened, labels=[0, 1], columns=[1], digits=6)
    assert data.points == [[Fraction(1, 10)], [Fraction(3, 10)]]


def test_a_prior_from_memory():
    frame = pandas.DataFrame(ROWS, columns=["a", "b", "c"])
    for prior in ([0.1, 0, 0.7], {"c": 0.7, "a": 0.1}, pandas.Series({"c": 0.7, "a": 0.1})):
        masses = [column.mass for column in overfit.analyze(frame, prior=prior).occam.columns]
        assert masses == [Fraction(1, 10), 0, Fraction(7, 10)]


def test_a_misspelt_option_is_refused():
    for source in (None, ROWS, overfit.ten_points(), overfit.analyze()):
        with pytest.raises(TypeError, match="epsilon"):
            overfit.analyze(source, epsilon=0.1)


def test_the_package_needs_no_other():
    script = (
        "import overfit, sys; overfit.analyze([[0, 1], [1, 0]])._repr_html_();"
        "assert not {'numpy', 'pandas', 'sklearn'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
