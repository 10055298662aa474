"""The library as someone meets it in a notebook."""

import inspect
import pickle
import pydoc

import numpy as np
import pytest
from scipy import stats

import bayes_core
from bayes_core import (
    Beta,
    Binomial,
    Candidates,
    Clues,
    Comparison,
    Decision,
    Gamma,
    Grid,
    Normal,
    Poisson,
    Prediction,
    Sketch,
    Uniform,
    learn,
    update,
)
from tests.core.oracle import close

FLIPS = Binomial(2, 1)
PUBLIC = {name: v for name, v in vars(bayes_core).items() if callable(v) and name[0] != "_"}


def test_a_long_table_shows_its_likeliest_rows_and_adds_up_the_rest():
    lines = [line.split() for line in repr(update(Uniform(), Binomial(1, 0), Grid())).splitlines()]
    assert [line[0] for line in lines[1:-2]] == [str(i / 100) for i in range(89, 101)]
    assert lines[-2] == [
        "89",
        "more",
        f"{89 / 101:.4g}",
        f"{39.16 / 101:.4g}",
        f"{3916 / 5050:.4g}",
    ]
    assert lines[-1] == ["total", "1", "0.5", "1"]


def test_names_stay_text_in_html():
    html = update({"<b>&": 1}, Clues({"<b>&": {}}))._repr_html_()
    assert "<tr><td>&lt;b&gt;&amp;</td><td>1</td>" in html
    assert "<td>mean</td><td>0.5</td><td>0.6</td>" in update(Uniform(), FLIPS)._repr_html_()


@pytest.mark.parametrize("grid", [None, Grid()])
def test_a_batch_shows_its_shape_and_shares_its_draws(grid):
    batch = update(Uniform(), Binomial(np.array([1, 2, 3]), 1), grid)
    assert "a batch of shape (3,)" in repr(batch)
    assert batch._repr_html_() is None
    assert batch.draw(3, seed=5)[:, 1] == close(update(Uniform(), FLIPS, grid).draw(3, seed=5))


@pytest.mark.parametrize(
    ("frozen", "ours"), [(stats.beta(2, 5), Beta(2, 5)), (stats.beta(0.5, 0.3), Beta(0.5, 0.3))]
)
@pytest.mark.parametrize("size", [101, np.array([5, 11])])
def test_a_scipy_density_serves_on_a_grid(frozen, ours, size):
    theirs, mine = (update(prior, FLIPS, Grid(size)) for prior in (frozen, ours))
    assert theirs.prior == close(mine.prior)


def test_a_scipy_count_or_a_list_serves_on_a_grid():
    for prior in stats.binom(2, 0.5), [1, 2, 1], np.array([1, 2, 1]):
        assert update(prior, Poisson(), Grid(3, 0, 2)).probabilities == close([0.25, 0.5, 0.25])


def test_candidates_know_their_mean_and_sd():
    prior = Candidates([4, -2], [1, 2])
    assert (prior.mean, prior.sd) == close((0, 8**0.5), abs=1e-15)


def test_changing_an_array_afterwards_changes_nothing():
    x = np.array([1.0, 2.0])
    clues = Clues({"a": {"x": x}}, {"x": x})
    flat = update(Uniform(), FLIPS)
    kept = [
        *(Binomial(x, 1).successes, Poisson(1, x).exposure, Beta(1, x).b, Gamma(x, 1).shape),
        *(Normal(x, 1).mean, Candidates([x]).values[0], Candidates([1], [x]).weights[0]),
        *(clues.table["a"]["x"], clues.seen["x"], Prediction(flat, x).size, Sketch(x).heights),
    ]
    x[:] = 7
    assert np.array(kept).tolist() == [[1, 2]] * len(kept)
    with pytest.raises(TypeError):
        clues.table["a"]["x"] = 1


@pytest.mark.parametrize("grid", [None, Grid(5)])
def test_no_array_that_is_handed_out_can_change_a_value(grid):
    posterior = update(Beta(np.array([1, 2]), 1), Binomial(np.array([1, 2]), 1), grid)
    decision = Decision(posterior, np.array([0.8, 0.9]))
    for value in posterior, posterior.data, decision, Beta(np.array([1, 2]), 1):
        for name in (name for name in dir(value) if name[0] != "_"):
            array = getattr(value, name)
            if isinstance(array, np.ndarray) and array.flags.writeable:
                assert not np.shares_memory(array, getattr(value, name)), name


@pytest.mark.parametrize("name", PUBLIC)
def test_every_public_name_has_a_docstring(name):
    value = PUBLIC[name]
    assert value.__doc__ and not value.__doc__.startswith(f"{name}(")
    owners = [c for c in getattr(value, "__mro__", []) if c.__module__.startswith("bayes_core")]
    documented = {}
    for key, member in (item for owner in owners for item in vars(owner).items()):
        if key[0] != "_" and (inspect.isroutine(member) or isinstance(member, property)):
            documented[key] = documented.get(key) or member.__doc__
    assert [key for key, doc in documented.items() if not doc] == []


def test_help_lists_the_summaries_with_their_formulas():
    assert "√E[(x − mean)²]" in pydoc.render_doc(bayes_core.ExactPosterior)
    assert inspect.getdoc(bayes_core.DiscretePosterior.mean) == "E[x]."


def test_values_show_on_one_line():
    assert repr(Clues({"a": {"x": 0.5}}, ["x"])) == "Clues({'a': {'x': 0.5}}, {'x': 1})"
    flat = update(Uniform(), FLIPS)
    for value in Prediction(flat, 3), Decision(flat, 0.5), Comparison(flat, flat):
        assert "\n" not in repr(value)


def test_clues_and_cut_priors_survive_pickling():
    clues = Clues({"a": {"x": 0.5}, "b": {"x": 0.25}}, ["x"])
    clues, prior = pickle.loads(pickle.dumps((clues, Beta(1, 1).cut(0, 0.5))))
    assert update({"a": 1, "b": 1}, clues).at("a") == close(2 / 3)
    assert update(prior, Binomial(1, 0)).mean == close(1 / 3)


@pytest.mark.skipif(not hasattr(stats, "Binomial"), reason="needs SciPy 1.16")
def test_scipys_newer_classes_serve_on_a_grid():
    grid, bell = Grid(3, 0, 2), np.exp([0, -0.5, -2])
    assert update(stats.Binomial(n=2, p=0.5), Poisson(), grid).prior == close([0.25, 0.5, 0.25])
    assert update(stats.Normal(), Poisson(), grid).prior == close(bell / bell.sum())


def test_the_solver_is_not_on_show():
    exact = update(Uniform(), FLIPS)
    for value in exact, update(Uniform(), FLIPS, Grid()), Prediction(exact, 2):
        assert not {"tail", "tail_along", "cuts", "pieces", "panels", "ruler"} & set(dir(value))


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        (lambda: update(Uniform(), FLIPS, 101), r"like Grid\(101\), not 101"),
        (lambda: update(FLIPS, Uniform()), "the prior comes first.* not Binomial"),
        (lambda: update(Uniform, FLIPS), r"call the class, as in Uniform\(\)"),
        (lambda: update(Uniform(), (2, 1)), r"Binomial\(successes, failures\).* not \(2, 1\)"),
        (lambda: update(0.5, FLIPS), "the prior comes first.* not 0.5"),
        (lambda: update([1, 2, 1], FLIPS), "only on a grid.*Candidates"),
        (lambda: update(stats.beta(2, 5), FLIPS), "only on a grid"),
        (lambda: update([1, 2, 1], FLIPS, Grid(5)), "grid's 5 points, not 3"),
        (lambda: update([1, -2], FLIPS, Grid(2)), "0 or more.* -2"),
        (lambda: update(stats.beta(-1, 1), FLIPS, Grid()), "finite at every point"),
        (lambda: update(Uniform(), FLIPS, Grid(11, 0, 100)), "from 0 to 1, not 100"),
        (lambda: update(Uniform().cut(2, 3), FLIPS), "from 0 to 1, not Cut"),
        (lambda: update(Candidates([25, 50]), FLIPS), "from 0 to 1, not 50"),
        (lambda: update(Candidates([-1, 1]), Poisson()), "0 or more, not -1"),
        (lambda: update(Candidates(["fair"]), FLIPS), "must be numbers"),
        (lambda: Binomial([1, 0, 1]), r"successes must be a number.* not \[1, 0, 1\]"),
        (lambda: Beta("2", 5), "a must be a number.* not '2'"),
        (lambda: Candidates(0.25, 0.5), "must be lists, not 0.25"),
        (lambda: Sketch(3), "must be a list, not 3"),
        (lambda: Prediction(Beta(2, 5), 10), "from `update`, not Beta"),
        (lambda: Decision(Beta(2, 5), 0.5), "from `update`, not Beta"),
        (lambda: Comparison(Beta(2, 5), Beta(1, 1)), "from `update`, not Beta"),
        (lambda: Decision(update(Uniform(), FLIPS), 0.5, backing=3), "must be counts.* not 3"),
        (lambda: bayes_core.p_value(Poisson(1, 1), 0.5), "Binomial data, not Poisson"),
        (lambda: Normal(0, 1).cut(-1, 1).mean, "below 0"),
        (lambda: update(stats.beta, FLIPS, Grid()), r"call the class.* stats.beta\(2, 5\)"),
        (lambda: Grid(0, 1, 101), r"Grid\(size, low, high\).* not 0"),
        (lambda: update(Uniform(), FLIPS).quantile([0.1, 0.9]), r"NumPy array.* not \[0.1"),
        (lambda: update(Uniform(), FLIPS).below([0.1, 0.9]), r"NumPy array.* not \[0.1"),
        (lambda: update(Uniform(), FLIPS, Grid(3)).above([0, 1, 1]), "NumPy array"),
        (lambda: bayes_core.p_value(FLIPS, 50), "from 0 to 1, not 50"),
        (lambda: learn(3, 4), "a count for each group, not 3"),
        (lambda: Beta(2, 5).draw(0.5), "not 0.5"),
    ],
)
def test_a_slip_is_explained(attempt, words):
    with pytest.raises(ValueError, match=words):
        attempt()
