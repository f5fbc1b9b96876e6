"""Training many networks at once, to see what holds over seeds and learning rates."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np

from nnlib.core.architecture import Architecture
from nnlib.core.initialization import INITIALIZERS
from nnlib.core.stack import side_by_side
from nnlib.core.training import Recipe, Trainer
from nnlib.core.types import Array, Arrays
from nnlib.language import refusal
from nnlib.model import data, defaults, settings
from nnlib.model.network import NeuralNetwork, Problem
from nnlib.model.progress import epochs_with_progress
from nnlib.model.runs import Networks, Runs

MOST_SEEDS = 100_000


def sweep(
    layers: Sequence[int],
    X: Any,
    y: Any,
    *,
    learning_rates: Any = None,
    seeds: Iterable[int] | int = 100,
    epochs: float = 2000,
    snapshots: Iterable[int] = (),
    activation: str | Sequence[str] = "tanh",
    output: str | None = None,
    loss: str | None = None,
    init: Any = None,
    dtype: Any = "float64",
    functions: Iterable[Callable[..., Any]] = (),
    progress: bool = True,
    **updating: Any,
) -> Runs:
    """Train one network for each learning rate and seed; a seed starts alike at every rate.

    Each is the network that `NeuralNetwork(layers, ..., seed=seed).fit(X, y, rate, epochs)` gives.
    `snapshots` lists epochs (0 is the start) after which the weights are also kept.
    `updating` takes `fit`'s batch_size, optimizer, momentum, l1 and l2.
    """
    design = NeuralNetwork(layers, activation, output=output, loss=loss, init=init, dtype=dtype)
    problem = design.problem(X, y)
    design.adopt(problem, data.column_names(X))
    names = [*design.hidden, design.output]
    recipes = [
        defaults.recipe(
            design.layers, names, design.loss, len(problem.X), learning_rate=rate, **updating
        )
        for rate in _listed("learning_rates", learning_rates)
    ]
    rates = np.array([recipe.learning_rate for recipe in recipes])
    if not isinstance(seeds, Iterable):
        seeds = range(settings.count("seeds", seeds))
    seeds = [settings.count("seed", seed, 0) for seed in _listed("seeds", seeds)]
    epochs = settings.count("epochs", epochs)
    moments = [settings.count("snapshots", epoch, 0) for epoch in snapshots]
    if max(moments, default=0) > epochs:
        raise refusal(
            f"snapshots 中有第 {max(moments)} 轮，训练却只有 {epochs} 轮。",
            f"snapshots asks for epoch {max(moments)}, but there are only {epochs}.",
        )
    shape = (len(rates), len(seeds))
    _require_room(design.layers, shape, problem, recipes[0].batch_size, epochs, len(moments))
    functions = settings.taught_functions(functions)
    architecture = Architecture(names, design.loss, functions)
    if isinstance(init, str):
        init = getattr(architecture.core, settings.choice("init", init, INITIALIZERS))

    def start(seed: int) -> tuple[Arrays, np.random.Generator]:
        rng = np.random.default_rng(seed)
        weights = defaults.starting_weights(design.layers, design.hidden, init, rng)
        return [np.asarray(W, design.dtype) for W in weights], rng

    if functions:
        trainers = [
            Trainer(architecture, weights, design.biases, recipe, rng.permutation)
            for recipe in recipes
            for weights, rng in map(start, seeds)
        ]
    else:
        trainers = [_stack(design, architecture, recipes[0], rates, [*map(start, seeds)])]
    losses, kept = _train(trainers, problem, shape, design.layers, [*moments, epochs], progress)

    depth, own = len(names), bool(functions)
    final, earlier = [array[:, :, -1] for array in kept], [array[:, :, :-1] for array in kept]
    along = Networks(design, architecture, earlier[:depth], earlier[depth:], own)
    return Runs(
        design, architecture, final[:depth], final[depth:], own, rates, seeds, losses, along
    )


def _listed(name: str, values: Any) -> list[Any]:
    listed = list(islice(values, MOST_SEEDS + 1)) if np.iterable(values) else [values]
    if not 1 <= len(listed) <= MOST_SEEDS:
        raise refusal(
            f"{name} 应有 1 到 {MOST_SEEDS:,} 个值。",
            f"{name} must hold from 1 to {MOST_SEEDS:,} values.",
        )
    return listed


def _require_room(
    layers: list[int], shape: tuple[int, int], problem: Problem, batch: int, epochs: int, kept: int
) -> None:
    working = 3 * batch * sum(layers) + 4 * problem.Y.size
    each = epochs + (kept + 6) * settings.parameter_count(layers) + working
    settings.require_room(
        shape[0] * shape[1] * each,
        "请减少学习率、种子或轮数。",
        "Use fewer learning rates, seeds or epochs.",
    )


def _stack(
    design: NeuralNetwork,
    architecture: Architecture,
    recipe: Recipe,
    rates: Array,
    starts: list[tuple[Arrays, np.random.Generator]],
) -> Trainer:
    """One trainer for all the networks, along one axis: every seed of a rate, then the next."""
    count = len(rates) * len(starts)
    # With fewer networks or larger ones, one BLAS call for each is the quicker way.
    tiny = count >= 100 and recipe.batch_size * settings.parameter_count(design.layers) <= 400
    arrange = side_by_side if tiny else np.asarray
    weights = [
        arrange(np.tile(layer, (len(rates), 1, 1))) for layer in zip(*(W for W, _ in starts))
    ]
    biases = [arrange(np.tile(b, (count, 1, 1))) for b in design.biases]
    rate = np.repeat(rates, len(starts)).astype(design.dtype)[:, None, None]

    def shuffle(rows: int) -> Array:
        return np.tile([rng.permutation(rows) for _, rng in starts], (len(rates), 1))

    return Trainer(architecture, weights, biases, replace(recipe, learning_rate=rate), shuffle)


def _train(
    trainers: list[Trainer],
    problem: Problem,
    shape: tuple[int, int],
    layers: list[int],
    moments: list[int],
    progress: bool,
) -> tuple[Array, Arrays]:
    """The losses, and each parameter at each of `moments`, the last of which is the end."""
    count, epochs, X, Y = shape[0] * shape[1], moments[-1], problem.X, problem.Y
    shapes = [*zip(layers, layers[1:]), *zip(layers[1:])]  # noqa: RUF007

    def gathered(states: list[Arrays]) -> Arrays:
        return [np.reshape(each, (count, *size)) for each, size in zip(zip(*states), shapes)]

    losses = np.empty((epochs + 1, count), X.dtype)
    kept = [np.empty((count, len(moments), *size), X.dtype) for size in shapes]
    times, wanted = np.array(moments), set(moments)
    alive = np.ones(count, bool)
    previous = [trainer.parameters for trainer in trainers]
    turns = epochs_with_progress(epochs + 1, progress)
    with closing(turns), np.errstate(all="ignore"):
        # Each turn measures the weights left by `done` epochs; one more turn measures the last.
        for done in (turn - 1 for turn in turns):
            current = [trainer.parameters for trainer in trainers]
            if done in wanted:
                for store, array in zip(kept, gathered(current)):
                    store[np.ix_(alive, times == done)] = array[alive, None]
            losses[done] = np.ravel([trainer.epoch(X, Y) for trainer in trainers])
            lost = alive & ~np.isfinite(losses[done])
            if lost.any():
                for store, array in zip(kept, gathered(previous)):
                    store[np.ix_(lost, times >= done)] = array[lost, None]
                alive &= ~lost
                losses[min(done, epochs - 1), lost] = np.nan
            if not alive.all():
                losses[done, ~alive] = np.nan
            previous = current
    by_run = losses[:epochs].T.reshape(*shape, epochs)
    return by_run, [store.reshape(shape + store.shape[1:]) for store in kept]
