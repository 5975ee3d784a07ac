"""Small networks in 8-bit integers, which play hands out in C. That is where self-play spends most
of its time. They need a C compiler and a processor with AVX2."""

import ctypes
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from sheepshead.bots.network import coding, notes, rule_flags
from sheepshead.bots.network.coding import MOVES, Array, mask_of
from sheepshead.bots.network.engine import Batch
from sheepshead.bots.network.features import Inputs, moves_on_offer
from sheepshead.bots.network.policy import NOT_OFFERED
from sheepshead.bots.network.policy_network import Layers, relu
from sheepshead.rules import scoring
from sheepshead.rules.cards import DECK
from sheepshead.rules.variant import VARIANTS

_MOST = 127
_TILE, _INPUTS_AT_ONCE = 16, 4


class _Layer(ctypes.Structure):
    _fields_ = (
        ("weight", ctypes.c_void_p),
        ("scale", ctypes.c_void_p),
        ("bias", ctypes.c_void_p),
        ("inputs", ctypes.c_int32),
        ("outputs", ctypes.c_int32),
    )


class SmallNetwork:
    """A quick copy of a player, which takes its place in self-play."""

    def __init__(self, weights: Mapping[str, Array], sample: Inputs) -> None:
        """`sample` shows how large each unit gets, so that it can be scaled to fit a byte."""
        exact = Layers(weights)
        hidden = relu(exact.layer("position", sample.position.astype(np.float32)))
        trunk = relu(exact.layer("trunk", hidden))
        joint = exact.layer("summary", trunk)[sample.owner]
        joint = relu(joint + exact.layer("move", sample.move.astype(np.float32)))
        head = relu(exact.layer("head", joint))
        hidden, trunk, joint, head = (
            np.maximum(values.max(axis=0), values.max() / 20) / _MOST
            for values in (hidden, trunk, joint, head)
        )
        # A move's row starts from its position's, in place of a bias.
        weights = {**weights, "summary.bias": weights["summary.bias"] + weights["move.bias"]}
        self.layers = [
            _in_bytes(weights[f"{name}.weight"], weights[f"{name}.bias"], step_in, step_out)
            for name, step_in, step_out in (
                ("position", 1, hidden),
                ("trunk", hidden, trunk),
                ("summary", trunk, joint),
                ("move", 1, joint),
                ("head", joint, head),
                ("logit", head, 1),
            )
        ]

    def logits(self, batch: Batch, rows: Array, offered: Array) -> Array:
        """A row for each decision, by move."""
        table = np.full((len(rows), MOVES), NOT_OFFERED, np.float32)
        decisions = _words(rows), _words(offered), ctypes.c_int64(len(rows))
        _library().score(_columns(batch), *decisions, _networks([self]), table.ctypes)
        return table


def describe(batch: Batch, rows: Array, offered: Array) -> Inputs:
    """A small network's inputs. They are fewer than the full network's, from `features.encode`."""
    owner, code = moves_on_offer(offered)
    position = np.empty((len(rows), _constant("position_inputs")), np.uint8)
    move = np.empty((len(owner), _constant("move_inputs")), np.uint8)
    decisions = _words(rows), _words(offered), ctypes.c_int64(len(rows))
    _library().describe(_columns(batch), *decisions, position.ctypes, move.ctypes)
    return Inputs(position, move, owner, code)


def play_out(
    batch: Batch, deals: Array, players: Sequence[SmallNetwork], sitting: Array, noise: Array
) -> None:
    """Finishes hands whose bidding is over. `deals` gives each one's row in `sitting`, which is
    the player in each seat, and in `noise`, which is added to that seat's logits."""
    _library().play_out(
        *(_columns(batch), _words(deals), ctypes.c_int64(len(batch))),
        *(_networks(players), ctypes.c_int64(len(players))),
        *(_words(sitting), np.ascontiguousarray(noise, np.float32).ctypes),
    )


@cache
def available() -> bool:
    """Whether this machine can compile and run the C."""
    if not shutil.which("cc"):
        return False
    macros = subprocess.run(
        ["cc", "-march=native", "-dM", "-E", "-"], input=b"", capture_output=True
    ).stdout
    return all(name in macros for name in (b"__AVX2__", b"__FMA__", b"__BMI2__"))


def _in_bytes(
    weight: Array, bias: Array, step_in: Array | int, step_out: Array | int
) -> tuple[Array, Array, Array]:
    """The weights in the order that `layer.h` reads them, and each column's scale and bias."""
    weight = weight.astype(np.float32) * np.reshape(step_in, (-1, 1)) / step_out
    spare = (0, -len(bias) % _TILE)
    weight, bias = np.pad(weight, ((0, 0), spare)), np.pad(bias / step_out, spare)
    if len(weight) % _INPUTS_AT_ONCE or len(bias) > _constant("widest"):
        raise ValueError(
            f"A layer must be a multiple of {_TILE} wide, up to {_constant('widest')}."
        )
    scale = np.maximum(np.abs(weight).max(axis=0), 1e-9) / _MOST
    tiles = np.rint(weight / scale).reshape(-1, _INPUTS_AT_ONCE, len(bias) // _TILE, _TILE)
    packed = tiles.transpose(2, 0, 3, 1).astype(np.int8, order="C")
    return packed, scale.astype(np.float32), bias.astype(np.float32)


def _networks(players: Sequence[SmallNetwork]) -> ctypes.Array[_Layer]:
    layers = [
        _Layer(*(part.ctypes.data for part in parts), parts[0].size // len(parts[1]), len(parts[1]))
        for player in players
        for parts in player.layers
    ]
    return (_Layer * len(layers))(*layers)


def _columns(batch: Batch) -> ctypes.Array[ctypes.c_int64]:
    """The `Batch` of `hand.h`, which points into this one."""
    names = (ctypes.c_char_p.in_dll(_library(), "column_names").value or b"").decode().split()
    words = [batch.seats, batch.variant.hand_size]
    words += [getattr(batch, name).ctypes.data for name in names]
    return (ctypes.c_int64 * len(words))(*words)


def _words(values: Array) -> object:
    return np.ascontiguousarray(values, np.int64).ctypes


def _constant(name: str) -> int:
    return ctypes.c_int.in_dll(_library(), name).value


def _definitions() -> dict[str, str]:
    """The engine's constants, so that the C has no copy of its own."""
    named = vars(scoring) | vars(coding) | vars(notes) | vars(rule_flags)
    named["MOST_SEATS"] = max(VARIANTS)
    for name, rank in (("ACES", "A"), ("TENS", "T"), ("KINGS", "K")):
        named[name] = mask_of(card for card in DECK if card[0] == rank)
    definitions = {name: f"({value}L)" for name, value in named.items() if type(value) is int}
    for name in ("SUIT", "POINTS", "SUIT_CARDS"):
        definitions[f"{name}_LIST"] = "{" + ",".join(map(str, named[name])) + "}"
    return definitions


@cache
def _library() -> ctypes.CDLL:
    flags = ["-O3", "-march=native", "-Wall", "-Wextra", "-Wno-parentheses", "-shared", "-fPIC"]
    flags += [f"-D{name}={value}" for name, value in _definitions().items()]
    with TemporaryDirectory() as folder:
        built = Path(folder, "small_network.so")
        subprocess.run(
            ["cc", *flags, "-o", built, Path(__file__).with_name("small_network.c")], check=True
        )
        return ctypes.CDLL(str(built))
