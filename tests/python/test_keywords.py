"""No keyword is dropped, or taken for something else, in silence."""

from pathlib import Path

import pytest

import overfit


def test_false_can_name_a_class():
    points, labels = [[1], [2], [3], [4]], [False, False, True, True]
    assert min(overfit.family.threshold(points, labels, positive=True).errors) == 0
    assert min(overfit.family.threshold(points, labels, positive=False).errors) == 2
    assert overfit.read_data(points, labels, classes=False).labels == ["False", "False"]


def test_no_slip_falls_back_on_the_built_in_example():
    with pytest.raises(TypeError, match="matrix="):
        overfit.analyze(source="errors.csv")
    with pytest.raises(overfit.InputError, match="None"):
        overfit.read_matrix(None)


def test_y_is_refused_where_there_is_no_data():
    with pytest.raises(TypeError, match="'y'"):
        overfit.model.matrix("single", objects=4, errors=1, y=3)


def test_a_dash_is_the_name_of_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    matrix = [[0, 1], [0, 0], [1, 0], [0, 0]]
    Path("-").write_text("0.25\n0.75\n")
    assert overfit.analyze(matrix, prior="-") == overfit.analyze(matrix, prior=[0.25, 0.75])
    assert overfit.report(matrix, output=Path("-"), force=True).html == Path("-").read_text()
