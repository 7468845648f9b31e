"""A table in memory is read as its owner sees it."""

import io
from fractions import Fraction
from typing import Any

import numpy
import pandas
import pytest
from scipy.io import arff
from sklearn.linear_model import LogisticRegression

import overfit

FRAME = pandas.DataFrame({"a": [1, 2, 3], "b": [4, 5, 7], "c": [0, 1, 0], "d": [9, 8, 8]})
INDEXES = [
    [0, 1, 2],
    [7, 3, 5],
    ["p", "q", "Total"],
    pandas.array([1, None, 2]),
    pandas.date_range("2020-01-01", periods=3),
    pandas.MultiIndex.from_tuples([("u", 1), ("u", 2), ("v", 1)]),
]


def indexed(frame: Any, index: Any) -> Any:
    return frame.set_axis(index, axis=0)


@pytest.mark.parametrize("index", INDEXES, ids=str)
def test_positions_do_not_count_the_index(index: Any) -> None:
    frame = indexed(FRAME, index)
    data = overfit.read_data(frame, features=[2, 4], label=3)
    assert (data.features, data.labels) == (["b", "d"], ["0", "1", "0"])
    assert data.ids == ([] if index is INDEXES[0] else [str(key) for key in index])
    assert overfit.read_data(frame, [0, 1, 1], features="1,2").features == ["a", "b"]
    assert overfit.read_data(frame, ids=False).features == ["a", "b", "c"]
    guesses = pandas.DataFrame({"svm": [0, 1, 1], "is": [0, 1, 0], "knn": [1, 1, 0]})
    assert overfit.read_matrix(indexed(guesses, index), predictions=2).names == ["svm", "knn"]
    with pytest.raises(ValueError, match="no column '5' among the 4"):
        overfit.read_data(frame, label=5)


def test_a_name_wins_over_a_position_under_any_index() -> None:
    frame = indexed(FRAME.set_axis(["a", "2", "c", "1"], axis=1), [7, 3, 5])
    assert overfit.read_data(frame, features=[1, 2], label=3).points[0] == [9, 4]
    frame = frame.rename(columns={"1": "4"})
    assert overfit.read_data(frame, features=[1], label=3).labels == ["0", "1", "0"]


def test_filtering_keeps_a_column_of_ids() -> None:
    frame = pandas.DataFrame({"id": [7, 9, 4], "x": [1, 2, 3], "z": [0, 1, 0], "class": [0, 1, 0]})
    data = overfit.read_data(frame[frame.x > 1])
    assert (data.ids, data.features) == (["9", "4"], ["x", "z"])
    assert overfit.read_matrix(frame[["id", "z"]][frame.x > 1]).ids == ["9", "4"]


def test_the_index_follows_dropped_rows_and_a_transpose() -> None:
    frame = pandas.DataFrame({"u": [0, None, 1], "v": [0, 0, 0]}, index=list("pqr"))
    assert overfit.read_matrix(frame, missing="drop").ids == ["p", "r"]
    assert overfit.read_data(frame, missing="drop").ids == ["p", "r"]
    matrix = overfit.read_matrix(frame.fillna(0), transpose=True)
    assert matrix.names == ["p", "r"] and "'q' into 'p'" in matrix.notes[0]


def test_text_has_the_decimal_mark_of_a_file() -> None:
    frame = pandas.DataFrame({"x": ["1,250", "2,500"], "z": [1.234, 0.5], "class": [0, 1]})
    with pytest.raises(ValueError, match="decimal="):
        overfit.read_data(frame)
    z = Fraction(1234, 1000)
    assert overfit.read_data(frame, decimal="comma").points[0] == [Fraction(5, 4), z]
    assert overfit.read_data(frame, decimal="point").points[0] == [1250, z]
    mixed = overfit.read_data([["1.234,5", 1.234, 0], ["2,5", 2, 1]])
    assert mixed.points[0] == [Fraction(2469, 2), z]
    with pytest.raises(ValueError, match="not one of point, comma"):
        overfit.read_data(FRAME, decimal="dot")


def test_dicts_and_series_meet_by_key() -> None:
    frame = pandas.DataFrame({"u": [0, 0, 1], "v": [1, 0, 0]}, index=list("pqr"))
    for source in (frame.to_dict(), {"u": frame.u, "v": frame.v[::-1]}):
        assert overfit.read_matrix(source).write() == overfit.read_matrix(frame).write()
    rows = [frame.loc["p"], frame.loc["q"], frame.loc["r"][::-1]]
    for source in (rows, frame.to_dict("records"), frame.to_records(index=False)):
        matrix = overfit.read_matrix(source)
        assert (matrix.names, matrix.to_list()) == (["u", "v"], frame.to_numpy().tolist())
    assert overfit.read_matrix({"u": {0: 0, 1: 0}}).to_list() == [[0], [0]]
    assert overfit.read_matrix({"u": frame.u, "v": frame.v[1:]}, missing="drop").ids == ["q", "r"]
    with pytest.raises(ValueError, match="different indexes"):
        overfit.read_matrix({"u": frame.u, "v": frame.v[::-1], "w": [0, 0, 0]})


def test_x_and_y_must_have_one_index() -> None:
    X, y = FRAME[["a", "b"]], FRAME["c"].sort_values()
    with pytest.raises(ValueError, match="different indexes"):
        overfit.read_data(X, y)
    with pytest.raises(ValueError, match="different indexes"):
        overfit.analyze_estimator(LogisticRegression(), X, y)
    with pytest.raises(ValueError, match="one label for each"):
        overfit.analyze_estimator(LogisticRegression(), X, y.to_dict())
    assert overfit.read_data(X, y.loc[X.index]).labels == ["0", "1", "0"]


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize("gap", [None, numpy.nan, pandas.NA, pandas.NaT], ids=str)
def test_a_missing_label_is_no_class(gap: Any, exact: bool) -> None:
    X, y = [[1], [2], [None], [4]], ["p", gap, gap, "q"]
    with pytest.raises(ValueError, match="missing value"):
        overfit.read_data(X[:2], y[:2], exact_labels=exact)
    assert overfit.read_data(X, y, exact_labels=exact, missing="drop").labels == ["p", "q"]


def test_nan_in_an_array_is_no_class() -> None:
    array = numpy.array([[1, 0], [2, numpy.nan], [3, 1]])
    assert overfit.read_data(array, exact_labels=True, missing="drop").labels == ["0", "1"]


def test_a_record_needs_its_item() -> None:
    log = pandas.DataFrame({"q": ["p", None], "model": ["a", "a"], "wrong": [0, 1]})
    with pytest.raises(ValueError, match="names no item"):
        overfit.read_matrix(log, long="q,model,wrong")


SINGLES = numpy.array([0.1, 0.3, numpy.nan], dtype="float32")


@pytest.mark.parametrize(
    "column",
    [
        pandas.Series(SINGLES),
        pandas.Series(SINGLES).astype("Float32"),
        pandas.Series(SINGLES).astype(pandas.SparseDtype("float32")),
        pandas.Series([0.1, 0.3, None], dtype="category"),
        pandas.Series(["0.1", "3/10", None], dtype="string"),
        numpy.ma.masked_invalid(SINGLES),
    ],
    ids=lambda column: str(column.dtype),
)
def test_every_dtype_keeps_its_decimals(column: Any) -> None:
    data = overfit.read_data(column, [0, 1, 0], missing="drop")
    assert data.points == [[Fraction(1, 10)], [Fraction(3, 10)]]


@pytest.mark.parametrize("dtype", ["Int64", "category"])
def test_a_gap_does_not_round_the_integers_beside_it(dtype: str) -> None:
    column = pandas.Series([2**53 + 1, None, 3], dtype=object).astype(dtype)
    assert overfit.read_data(column, [0, 0, 1], missing="drop").points == [[2**53 + 1], [3]]


def test_numpy_print_options_change_no_number() -> None:
    with numpy.printoptions(legacy="1.13"):
        data = overfit.read_data(numpy.array([[0.12345678901234], [1]]), [0, 1])
    assert data.points[0] == [Fraction("0.12345678901234")]


@pytest.mark.parametrize(
    "source, options",
    [
        (io.StringIO("0,0\n1,0\n"), {}),
        (["0,0", "1,0"], {}),
        (pandas.DataFrame([[0, 0], [1, 0]]), {"header": False}),
        (pandas.DataFrame([[0, 1], [1, 0], [0, 0]]), {"skip": 1}),
        ([[0, 1], [0, 0]], {"separator": "tab"}),
    ],
)
def test_what_is_for_a_file_is_refused(source: Any, options: dict[str, Any]) -> None:
    with pytest.raises(ValueError):
        overfit.read_matrix(source, **options)


def test_a_slip_is_not_taken_for_something_else() -> None:
    with pytest.raises(ValueError, match="not 0 or 1"):
        overfit.read_matrix({"id": [5, 7, 9], "svm": [10, 11, 10]})
    with pytest.raises(ValueError, match="'no' is not True or False"):
        overfit.analyze([[0, 1], [0, 0]], correct="no")
    with pytest.raises(ValueError, match="not a number"):
        overfit.read_data(numpy.array([1, 2], dtype="timedelta64[s]"), [0, 1])
    with pytest.raises(ValueError, match="empty"):
        overfit.read_data(FRAME, features=[])


def test_a_prior_goes_by_name_where_it_has_names() -> None:
    def masses(matrix: Any, prior: Any) -> list[Fraction]:
        return [column.mass for column in overfit.analyze(matrix, prior=prior).occam.columns]

    frame = pandas.DataFrame([[0, 1], [0, 0]])
    quarters = [Fraction(1, 4), Fraction(3, 4)]
    assert masses(frame[[1, 0]], pandas.Series([0.75, 0.25])) == quarters
    assert masses(frame.to_numpy(), pandas.Series([0.25, 0.75])) == quarters
    assert masses(frame.set_axis(["a;b", "c"], axis=1), {"a;b": 0.25, "c": 0.75}) == quarters
    assert masses(frame, pandas.Series(SINGLES[:2])) == [Fraction(1, 10), Fraction(3, 10)]
    assert masses(frame[[1, 0]], {0: 0.75, 1: 0.25}) == quarters
    assert masses(frame, {0: 0.5}) == [Fraction(1, 2), 0]
    assert masses(frame.set_axis(["mass", "c"], axis=1), {"c": 0.75, "mass": 0.25}) == quarters
    for prior in ({0: 0.5}, pandas.Series([0.5]), {7: 0.5, 8: 0.5}):
        with pytest.raises(ValueError, match="the prior"):
            masses(frame.to_numpy(), prior)


def test_bytes_are_text() -> None:
    text = "@relation r\n@attribute x numeric\n@attribute c {yes,no}\n@data\n1,yes\n2,?\n3,no\n"
    records, _ = arff.loadarff(io.StringIO(text))
    for source in (records, pandas.DataFrame(records), records.tolist()):
        with pytest.raises(ValueError, match="missing"):
            overfit.read_data(source)
        assert overfit.read_data(source, missing="drop").labels == ["yes", "no"]
    for classes in (b"no", [b"no"]):
        assert overfit.read_data(records, missing="drop", classes=classes).labels == ["no"]
    matrix = overfit.read_matrix(pandas.DataFrame({b"svm": [b"0", b"1"]}, index=[b"p", b"q"]))
    assert (matrix.names, matrix.ids, matrix.to_list()) == (["svm"], ["p", "q"], [[0], [1]])
    with pytest.raises(ValueError, match="for object 1"):
        overfit.analyze_estimator(LogisticRegression(), [[1], [2], [3]], records["c"])


COLUMNS = {"id": [7, 9, 4], "x": [4.7, 0.1, 2], "n": [2**53 + 1, 1, None], "class": [*"pqp"]}


def assert_read_as_columns(frame: Any) -> None:
    data = overfit.read_data(frame, drop="n")
    assert (data.ids, data.features, data.labels) == (["7", "9", "4"], ["x"], [*"pqp"])
    assert data.points == [[Fraction(47, 10)], [Fraction(1, 10)], [2]]
    assert overfit.read_data(frame, features="n", missing="drop").points == [[2**53 + 1], [1]]


def test_any_library_s_frame_keeps_its_names() -> None:
    class Frame:
        columns = list(COLUMNS)

        def __getitem__(self, name: str) -> Any:
            return COLUMNS[name]

        def __array__(self) -> Any:
            pytest.fail("an array has no names")

    assert_read_as_columns(Frame())


def test_polars() -> None:
    polars = pytest.importorskip("polars")
    frame = polars.DataFrame(COLUMNS).cast({"x": polars.Float32, "class": polars.Categorical})
    assert_read_as_columns(frame)
    data = overfit.read_data(frame["x"].append(polars.Series([None])), [0, 1, 0, 1], missing="drop")
    assert (data.features, data.points[0]) == (["x"], [Fraction(47, 10)])
    assert overfit.analyze(eps=frame["x"][1:2]).curve[0].eps == Fraction(1, 10)
    with pytest.raises(ValueError, match="collect"):
        overfit.read_data(frame.lazy())


def test_arrow() -> None:
    arrow = pytest.importorskip("pyarrow")
    table = arrow.table(COLUMNS | {"x": arrow.array(COLUMNS["x"], arrow.float32())})
    for frame in (table, table.to_batches()[0], table.to_pandas(types_mapper=pandas.ArrowDtype)):
        assert_read_as_columns(frame)
    singles = arrow.array([4.7, None, 0.1], arrow.float32())
    for column in (singles, singles.dictionary_encode(), singles.cast("float16"), list(singles)):
        data = overfit.read_data(column, table["class"], missing="drop")
        assert data.points == [[Fraction(47, 10)], [Fraction(1, 10)]]
    data = overfit.read_data(arrow.Table.from_pandas(indexed(FRAME, [7, 3, 5])), label="c")
    assert (data.ids, data.features) == (["7", "3", "5"], ["a", "b", "d"])


@pytest.mark.parametrize("library", ["polars", "pyarrow"])
def test_an_estimator_takes_their_frames(library: str) -> None:
    module = pytest.importorskip(library)
    frame = (module.DataFrame if library == "polars" else module.table)(FRAME.to_dict("list"))
    theirs = overfit.analyze_estimator(LogisticRegression(), frame, frame["c"], train=2)
    assert theirs == overfit.analyze_estimator(LogisticRegression(), FRAME, FRAME["c"], train=2)
