from fractions import Fraction

import pytest
import sympy

import overfit

ROWS = [[1, 0, 0], [1, 1, 0], [0, 1, 1], [0, 0, 1], [0, 1, 0], [0, 0, 0]]


@pytest.mark.parametrize("rule", ["pessimistic", "optimistic", "first", "random"])
def test_sympy_reads_each_formula_and_finds_it_reduced(rule):
    formulas = overfit.formula(ROWS, rule=rule)
    values = formulas.evaluate(train=7, control=12)
    pairs = [(formulas[name], values[name]) for name in ("ccv", "mean_overfitting")] + [
        (one.probability, value.probability)
        for one, value in zip(formulas.chosen + formulas.outcomes, values.chosen + values.outcomes)
    ]
    for text, value in pairs:
        expression = sympy.sympify(text)
        assert expression.subs({"l": 7, "k": 12}) == sympy.Rational(str(value))
        assert sympy.gcd(*sympy.fraction(expression)) == 1
    assert sympy.cancel(sum(sympy.sympify(one.probability) for one in formulas.outcomes)) == 1


def test_the_values_are_those_of_the_padded_matrix():
    values = overfit.formula(ROWS, rule="random").evaluate(train=7, control=12)
    counted = overfit.analyze(ROWS + [[0, 0, 0]] * 13, train=7, rule="random")
    assert (values.ccv, values.mean_overfitting) == (counted.ccv, counted.mean_overfitting)
    assert [one.probability for one in values.chosen] == [a.probability for a in counted.chosen]


def test_a_size_outside_the_range_is_refused():
    formulas = overfit.formula(ROWS)
    assert formulas.least_objects == 5
    assert sum(one.probability for one in formulas.evaluate(train=1, control=4).chosen) == 1
    for train in (1, 0, -1, 2.5, Fraction(5, 2), 10**30):
        with pytest.raises(ValueError):
            formulas.evaluate(train=train, control=3)
