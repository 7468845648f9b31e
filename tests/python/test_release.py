"""Release 0.1.0: each class with its attributes, and each function with its parameters."""

import inspect
from operator import attrgetter
from pathlib import Path

import pytest

import overfit

RELEASED = (Path(__file__).parents[1] / "release" / "python_names.txt").read_text().splitlines()
CLASSES = [line.split(":") for line in RELEASED if "(" not in line]
FUNCTIONS = [line.removesuffix(")").split("(", 1) for line in RELEASED if "(" in line]


@pytest.mark.parametrize("name, attributes", CLASSES, ids=[name for name, _ in CLASSES])
def test_a_class_keeps_its_attributes(name, attributes):
    kind = attrgetter(name)(overfit)
    declared = {field for base in kind.__mro__ for field in inspect.get_annotations(base)}
    assert set(attributes.split()) <= declared | set(dir(kind))


@pytest.mark.parametrize("name, parameters", FUNCTIONS, ids=[name for name, _ in FUNCTIONS])
def test_a_function_takes_every_released_call(name, parameters):
    released = inspect.signature(eval(f"lambda {parameters}: None")).parameters.values()
    named = [old for old in released if old.kind not in (old.VAR_POSITIONAL, old.VAR_KEYWORD)]
    now = inspect.signature(attrgetter(name)(overfit))
    positional = [old.name for old in named if old.kind != old.KEYWORD_ONLY]
    assert list(now.parameters)[: len(positional)] == positional
    now.bind(*positional, **{old.name: 0 for old in named if old.kind == old.KEYWORD_ONLY})
    now.bind(**{old.name: 0 for old in named if old.default is old.empty})
    for old in named:
        if old.default is not old.empty and old.name in now.parameters:
            assert now.parameters[old.name].default == old.default
