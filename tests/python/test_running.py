"""Long calls: progress, Ctrl-C and checkpoints."""

import os
import random
import signal
import threading

import pytest

import overfit

# It would run for years, so these tests end only if it stops.
ENDLESS = dict(engine="sample", samples=10**12, max_work="none", threads=1)


def assert_work_ends():
    for thread in threading.enumerate():
        if thread.name == "overfit":
            thread.join(60)
            assert not thread.is_alive()


def test_ctrl_c_stops_a_call_while_python_threads_run():
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
            overfit.analyze(**ENDLESS)
    finally:
        signal.signal(signal.SIGINT, previous)
    assert_work_ends()


def give_up(stage, done):
    assert stage and 0 <= done <= 1
    assert threading.current_thread() is threading.main_thread()
    raise TimeoutError


def test_progress_comes_on_the_calling_thread_and_may_end_the_call():
    with pytest.raises(TimeoutError):
        overfit.analyze(**ENDLESS, progress=give_up)
    assert_work_ends()
    with pytest.raises(TimeoutError):
        overfit.analyze_learner(lambda training: [0] * 8, 8, progress=give_up)


def test_ctrl_c_leaves_the_estimate_so_far():
    def interrupt(stage, done):
        if done > 0:
            raise KeyboardInterrupt

    draw = random.Random(1)
    rows = [[draw.randrange(2) for _ in range(300)] for _ in range(36)]
    with pytest.raises(KeyboardInterrupt) as raised:
        overfit.analyze(rows, eps=0.2, engine="enumerate", max_work="none", progress=interrupt)
    assert "so far" in raised.value.__notes__[0]
    assert_work_ends()


def test_a_checkpoint_is_resumed_and_belongs_to_its_job(tmp_path):
    draw = random.Random(1)
    rows = [[draw.randrange(2) for _ in range(30)] for _ in range(16)]
    path = tmp_path / "work"
    first = overfit.analyze(rows, checkpoint=path)
    assert overfit.analyze(rows, checkpoint=path) == first == overfit.analyze(rows)
    with pytest.raises(ValueError, match="job") as held:
        overfit.analyze(rows, train=3, checkpoint=path)
    assert held.traceback and overfit.analyze(rows, checkpoint=path) == first
