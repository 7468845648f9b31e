import itertools
import threading
from fractions import Fraction

import numpy
import pandas
import pytest
from scipy.spatial.distance import cdist
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC
from sklearn.tree import ExtraTreeClassifier

import overfit

POINTS = pandas.DataFrame(
    {"x": [0, 1, 3, 7, 15, 31, 63], "z": [5, 2, 0, 1, 9, 4, 3]}, index=list("abcdefg")
)
CLASSES = pandas.Series(["no", "no", "yes", "no", "yes", "no", "yes"], index=POINTS.index)
ERRORS = overfit.ten_points().to_numpy()[:, 1:]


def erm(training):
    assert threading.current_thread() is threading.main_thread()
    return ERRORS[:, ERRORS[training].sum(axis=0).argmin()]


@pytest.mark.filterwarnings("ignore:.*most cells are 1")
@pytest.mark.parametrize("sampling", [{}, dict(samples=200, seed=5)])
def test_erm_as_a_function_is_the_rule(sampling):
    learned = overfit.analyze_learner(erm, 10, train=6, **sampling)
    engine = "sample" if sampling else "auto"
    counted = overfit.analyze(ERRORS, train=6, rule="first", engine=engine, **sampling)
    assert [p.overfitting for p in learned.curve] == [p.overfitting for p in counted.curve]
    assert float(learned.ccv) == float(counted.ccv)
    if sampling:
        assert {(p.uniform, p.union, p.vc) for p in learned.curve} == {(None, None, None)}
    else:
        on_its_family = overfit.analyze(learned.matrix, train=6)
        assert [p.uniform for p in learned.curve] == [p.uniform for p in on_its_family.curve]


def test_a_sample_allows_for_answers_that_it_missed():
    def seldom_wrong(training):
        return [training[-1] == 5] * 12

    result = overfit.analyze_learner(seldom_wrong, 12, samples=20)
    assert result.classifiers == 1 and "meets only some" in repr(result)
    assert result.ccv.upper > Fraction(1, 924) == overfit.analyze_learner(seldom_wrong, 12).ccv
    assert overfit.analyze(result).ccv == result.ccv


def test_logistic_regression_equals_a_plain_loop():
    X, y = POINTS.to_numpy(), CLASSES.to_numpy()
    deltas, answers = [], set()
    for training in map(list, itertools.combinations(range(7), 3)):
        if len(set(y[training])) == 1:
            wrong = y != y[training[0]]
        else:
            wrong = LogisticRegression().fit(X[training], y[training]).predict(X) != y
        seen = int(wrong[training].sum())
        deltas.append(Fraction(int(wrong.sum()) - seen, 4) - Fraction(seen, 3))
        answers.add(tuple(wrong))
    estimator = LogisticRegression()
    result = overfit.analyze_estimator(estimator, POINTS, CLASSES, eps=0.5)
    assert result.curve[0].overfitting == Fraction(sum(d >= Fraction(1, 2) for d in deltas), 35)
    assert result.mean_overfitting == sum(deltas) / 35
    assert set(zip(*result.matrix.to_list())) == answers
    assert (result.rule, result.matrix.ids) == ("LogisticRegression", list("abcdefg"))
    assert not hasattr(estimator, "coef_")


def test_the_nearest_neighbour_has_its_closed_form():
    X, y = POINTS[["x"]].to_numpy().tolist(), list(CLASSES)
    learned = overfit.analyze_estimator(KNeighborsClassifier(1), X, y)
    assert learned.ccv == overfit.neighbours(X, y).ccv


def test_a_randomised_estimator_gives_one_answer():
    results = [overfit.analyze_estimator(ExtraTreeClassifier(), POINTS, CLASSES) for _ in "12"]
    assert results[0] == results[1]


def test_an_estimator_that_does_not_repeat_itself_is_refused():
    draw = numpy.random.default_rng(1)

    class Guesser:
        def fit(self, X, y):
            pass

        def predict(self, X):
            return draw.choice(["no", "yes"], len(X))

    with pytest.raises(overfit.InputError, match="two answers"):
        overfit.analyze_estimator(Guesser(), POINTS, CLASSES)


@pytest.mark.parametrize(
    "answer, complaint",
    [([0, 1], "2 values"), ([0, 1, 0.5, 0], "0.5 for object 2"), (None, "NoneType"), ({0}, "set")],
)
def test_a_bad_answer_is_refused(answer, complaint):
    with pytest.raises(ValueError, match=complaint):
        overfit.analyze_learner(lambda training: answer, 4)


def test_a_bad_job_is_refused_before_the_first_call():
    def failing(training):
        raise ZeroDivisionError

    with pytest.raises(overfit.LimitError, match="1000000 calls"):
        overfit.analyze_learner(failing, 40)
    for options in (dict(eps="much"), dict(seed=1), dict(bounds="x"), dict(name="random")):
        with pytest.raises(overfit.InputError):
            overfit.analyze_learner(failing, 4, **options)
    with pytest.raises(ZeroDivisionError):
        overfit.analyze_learner(failing, 4)


def test_what_is_no_classification_is_refused():
    with pytest.raises(ValueError, match="no class of y"):
        overfit.analyze_estimator(LinearRegression(), POINTS, numpy.arange(7) % 2)
    with pytest.raises(ValueError, match="nan for object 6"):
        overfit.analyze_estimator(LogisticRegression(), POINTS, [0, 1] * 3 + [numpy.nan])
    with pytest.raises(ValueError, match="each of the 7 rows"):
        overfit.analyze_estimator(LogisticRegression(), POINTS, [0, 1])


@pytest.mark.parametrize("table", [numpy.asarray, pandas.DataFrame, numpy.ndarray.tolist])
def test_a_precomputed_kernel_or_metric_is_cut_on_both_axes(table):
    X, y = POINTS.to_numpy() / 10, CLASSES.to_numpy()
    for plain, precomputed, square in (
        (SVC(kernel="linear"), make_pipeline(SVC(kernel="precomputed")), X @ X.T),
        (KNeighborsClassifier(1), KNeighborsClassifier(1, metric="precomputed"), cdist(X, X)),
    ):
        found = overfit.analyze_estimator(precomputed, table(square), y)
        assert found.curve == overfit.analyze_estimator(plain, X, y).curve
    with pytest.raises(ValueError, match="7 by 7, and not of 7 by 2"):
        overfit.analyze_estimator(SVC(kernel="precomputed"), table(X), y)


def test_the_interval_of_a_steady_mean_is_narrow():
    result = overfit.analyze_learner(lambda training: [1] * 20 + [0] * 549, 569, samples=1000)
    assert -0.013 < result.mean_overfitting.lower < 0 < result.mean_overfitting.upper < 0.013


@pytest.mark.parametrize("sampling", [{}, dict(samples=2000)])
def test_eta_gives_a_learner_the_guarantee_of_its_rule(sampling):
    learned = overfit.analyze_learner(erm, 10, eta=0.3, **sampling)
    counted = overfit.analyze(ERRORS, rule="first", eta=0.3).guarantees.overfitting
    assert float(learned.guarantees.overfitting) == float(counted)
