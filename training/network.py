"""Trains the network of src/camera/shape/network.h, as two halves that share no hidden unit.

A softmax over a shape's poses gives each a probability. The up half sees all 24. Its loss is the
negative logarithm of the sum over the poses that the label allows, so a shape with no known front
still teaches its up. The front half sees only the four upright poses. Where a shape has no way up,
or no front, the loss is the cross-entropy with equal chances.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from examples import Examples
from library import PLUS_Y, PLUS_Z, POSE_FRONTS, POSE_UPS, Library
from solids import Array

STEPS = 3000
LEARNING_RATE, WEIGHT_DECAY = 6e-3, 0.1


class Half(NamedTuple):
    units: int
    dropout: float  # Of the features, so as not to lean on the style of one collection.


UP_HALF, FRONT_HALF = Half(48, 0.4), Half(16, 0.55)

UPRIGHT = POSE_UPS == PLUS_Y
FACING = UPRIGHT & (POSE_FRONTS == PLUS_Z)


@dataclass(frozen=True)
class Source:
    """Examples, of which each batch takes `per_batch`."""

    features: Array  # By example, pose and feature.
    allowed: Array  # By example and pose.
    per_batch: int


class AdamW:
    """Loshchilov and Hutter's optimiser, with a warm-up and then a rate that falls to 0."""

    def __init__(self, parameters: list[Array]) -> None:
        self.parameters = parameters
        self.means = [np.zeros_like(parameter) for parameter in parameters]
        self.squares = [np.zeros_like(parameter) for parameter in parameters]

    def step(self, number: int, gradients: list[Array]) -> None:
        rate = LEARNING_RATE * min(number / 50, 1) * (1 - number / STEPS)
        for parameter, mean, square, gradient in zip(
            self.parameters, self.means, self.squares, gradients
        ):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            spread = np.sqrt(square / (1 - 0.99**number)) + 1e-8
            parameter -= rate * (mean / spread + WEIGHT_DECAY * parameter)


def normalized(weights: Array) -> Array:
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))


def gradients_of(parameters: list[Array], features: Array, allowed: Array) -> list[Array]:
    inputs, biases, outputs = parameters
    rows = features.reshape(-1, len(inputs))
    hidden = np.maximum(rows @ inputs + biases, 0)
    scores = (hidden @ outputs).reshape(allowed.shape)
    chances = normalized(np.exp(scores - scores.max(axis=1, keepdims=True)) + 1e-20)
    wanted = np.where(allowed.all(axis=1, keepdims=True), np.float32(1), chances * allowed)
    by_score = (chances - normalized(wanted)).reshape(-1) / len(allowed)
    by_unit = by_score[:, None] * outputs * (hidden > 0)
    return [rows.T @ by_unit, by_unit.sum(axis=0), by_score @ hidden]


def train_half(sources: list[Source], half: Half, means: Array, spreads: Array) -> list[Array]:
    """Returns the input weights, the biases and the output weights."""
    units, dropout = half
    random = np.random.default_rng(0)
    inputs = random.normal(0, 0.5 / len(means) ** 0.5, (len(means), units))
    initial = [inputs, np.zeros(units), np.resize([-0.5, 0.5], units) / units**0.5]
    optimizer = AdamW([np.asarray(parameter, np.float32) for parameter in initial])
    for number in range(1, STEPS + 1):
        drawn = [
            (each, random.integers(len(each.allowed), size=each.per_batch)) for each in sources
        ]
        features = np.concatenate([source.features[places] for source, places in drawn])
        allowed = np.concatenate([source.allowed[places] for source, places in drawn])
        kept = random.random((len(allowed), 1, len(means))) > dropout
        features -= means
        features *= (kept / (1 - dropout) / spreads).astype(np.float32)
        optimizer.step(number, gradients_of(optimizer.parameters, features, allowed))
    return optimizer.parameters


def for_up(examples: Examples, per_batch: int) -> Source:
    labels = examples.labels[:, None]
    allowed = np.where(labels == "front", FACING, UPRIGHT) | (labels == "nothing")
    return Source(examples.features, allowed, per_batch)


def for_front(examples: Examples, labels: list[str], per_batch: int) -> Source:
    chosen = np.isin(examples.labels, labels)
    allowed = FACING[UPRIGHT] | (examples.labels[chosen, None] != "front")
    return Source(examples.features[:, UPRIGHT][chosen], allowed, per_batch)


def train(library: Library, labelled: Examples, generated: Examples) -> Array:
    """Returns a pvy_network."""
    means = generated.features[:2000].mean(axis=(0, 1))
    spreads = generated.features[:2000].std(axis=(0, 1)) + 0.02
    up = train_half([for_up(labelled, 24), for_up(generated, 120)], UP_HALF, means, spreads)
    front_sources = [
        for_front(labelled, ["front"], 48),
        for_front(generated, ["front"], 96),
        for_front(generated, ["sides", "nothing"], 48),
    ]
    front = train_half(front_sources, FRONT_HALF, means, spreads)

    network = np.zeros((), library.network_layout)
    inputs = np.hstack([up[0], front[0]])
    step = np.abs(inputs).max(axis=1) / 99 + 1e-12  # Two digits are plenty.
    network["inputs"]["mean"] = means
    network["inputs"]["scale"] = step / spreads
    network["inputs"]["steps"] = np.round(inputs / step[:, None])
    network["biases"] = np.hstack([up[1], front[1]])
    network["outputs"][0, : UP_HALF.units] = up[2]
    network["outputs"][1, UP_HALF.units :] = front[2]
    return network
