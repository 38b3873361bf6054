"""Fit engine/analysis/fitted_allpass.py: the all-pass policy, and the tricks that each holding takes under it.

The policy is a network with one hidden layer that scores a card from its suit's pattern and the kind of turn.
It learns by policy gradient in self-play of three, each for himself, with the talon setting the first two suits.
With `--two` it learns the game of two, in which twelve cards stay unseen, and writes fitted_allpass_two.py.

    python benchmarks/fit_allpass.py [--two]
"""

import argparse
from typing import Any

import numpy as np
from fitted_module import write_weights
from numpy.typing import NDArray

from engine.analysis.allpass_features import CARDS, STAGES, VOIDS, TrickState, features, first_rows, stage

SEED = 102
STEPS, DEALS, REPEATS = 900, 500, 6  # each deal is played several times, and a play is judged against the others
HIDDEN = 24

Array = NDArray[Any]

FEATURES = np.array([features(*card) for card in CARDS], np.float32)
ROWS = np.array(first_rows(), int).reshape(256, 256)
SITUATIONS = np.array([(1, voids, phase / 3) for voids in range(VOIDS) for phase in range(STAGES)], np.float32)


def forward(weights: list[Array]) -> tuple[Array, Array]:
    """The hidden layer and the score, by turn, situation and card."""
    inputs, by_turn, outputs = weights
    hidden = np.maximum(0, (SITUATIONS @ by_turn)[:, :, None] + FEATURES @ inputs)
    return hidden, (hidden @ outputs[:, None, :, None])[..., 0]


def backward(weights: list[Array], hidden: Array, gradient: Array) -> list[Array]:
    slopes = (hidden > 0) * gradient[..., None] * weights[2][:, None, None]
    outputs = (gradient[:, :, None] @ hidden).sum((1, 2))
    return [FEATURES.T @ slopes.sum((0, 1)), SITUATIONS.T @ slopes.sum(2), outputs]


def deal(count: int, players: int, random: np.random.Generator) -> tuple[Array, Array]:
    decks = random.permuted(np.tile(np.arange(32), (count, 1)), axis=1)
    return np.sort(decks[:, : 10 * players].reshape(count, players, 10)), decks[:, 30:]


def play(cards: Array, talon: Array, scores: Array, random: np.random.Generator) -> tuple[Array, list[Array]]:
    """Every deal at once. Gives the tricks, and for each card: who chose, among which scores, and the surprise."""
    games, players = np.arange(len(cards)), cards.shape[1]
    turned = 2 if players == 3 else 0
    hands, live = (1 << cards).sum(2), np.full(len(games), (1 << 32) - 1)
    tricks, void = np.zeros((len(games), players)), np.zeros((len(games), players), int)
    leader, choices = np.zeros(len(games), int), []
    for number in range(10):
        led = talon[:, number] >> 3 if number < turned else np.full(len(games), -1)
        live = live ^ 1 << talon[:, number] if number < turned else live
        best, winner = np.full(len(games), -1), leader
        for order in range(players):
            seat = (leader + order) % players
            held, hand = cards[games, seat], hands[games, seat][:, None]
            suits, in_hand = held >> 3, hand >> held & 1 > 0
            follows = in_hand & (suits == led[:, None])
            can_follow = follows.any(1, keepdims=True)
            own, others = hand >> 8 * suits & 255, (live[:, None] ^ hand) >> 8 * suits & 255
            covers = held > best[:, None]
            following = np.where(
                best[:, None] < 0,
                TrickState.AFTER_TALON,
                (TrickState.DUCK_LAST if order == players - 1 else TrickState.DUCK) + covers,
            )
            turn = np.where(can_follow, following, np.where(led[:, None] < 0, TrickState.LEAD, TrickState.DISCARD))
            voids = void[games, (seat + 1) % players][:, None] >> suits & 1
            voids += (void[games, (seat + 2) % players][:, None] >> suits & 1) * (turn != TrickState.COVER)
            rows = (ROWS[own, others] + np.bitwise_count(own & (1 << (held & 7)) - 1)) * in_hand
            cells = ((turn * VOIDS + voids) * STAGES + stage(10 - number)) * len(CARDS) + rows
            liking = np.where(np.where(can_follow, follows, in_hand), scores.ravel()[cells], -1e9)
            chances = np.exp(liking - liking.max(1, keepdims=True))
            chances /= chances.sum(1, keepdims=True)
            running = chances.cumsum(1)
            pick = (running > random.random((len(games), 1)) * running[:, -1:]).argmax(1)
            chances[games, pick] -= 1
            choices.append((seat, cells, -chances))
            card = held[games, pick]
            led = np.where(led < 0, card >> 3, led)
            void[games, seat] |= (card >> 3 != led) << led
            takes = (card >> 3 == led) & (card > best)
            best, winner = np.where(takes, card, best), np.where(takes, seat, winner)
            hands[games, seat] ^= 1 << card
            live ^= 1 << card
        tricks[games, winner] += 1
        leader = winner if number >= turned else leader
    return tricks, [np.array(part) for part in zip(*choices, strict=True)]


def train(players: int, random: np.random.Generator) -> list[Array]:
    shapes = (FEATURES.shape[1], HIDDEN), (len(TrickState), 3, HIDDEN), (len(TrickState), HIDDEN)
    weights = [random.normal(0, 0.25, shape).astype(np.float32) for shape in shapes]
    momentum, power = [0 * part for part in weights], [0 * part for part in weights]
    for step in range(1, STEPS + 1):
        hidden, scores = forward(weights)
        cards, talon = (part.repeat(REPEATS, 0) for part in deal(DEALS, players, random))
        tricks, (seats, cells, surprise) = play(cards, talon, scores, random)
        gain = tricks.reshape(DEALS, REPEATS, players).mean(1).repeat(REPEATS, 0) - tricks
        credit = surprise * gain[np.arange(len(gain)), seats][..., None]
        gradient = np.bincount(cells.ravel(), credit.ravel(), scores.size).reshape(scores.shape).astype(np.float32)
        for place, slope in enumerate(backward(weights, hidden, gradient)):  # Adam
            momentum[place] = 0.9 * momentum[place] + 0.1 * slope
            power[place] = 0.99 * power[place] + 0.01 * slope**2
            rate = 0.02 * (1.02 - step / STEPS) * (1 - 0.99**step) ** 0.5 / (1 - 0.9**step)
            weights[place] += rate * momentum[place] / (np.sqrt(power[place]) + 1e-8)
    return weights


def tricks_by_holding(scores: Array, players: int, random: np.random.Generator) -> tuple[Array, Array]:
    """A hand's tricks as the sum of a figure for each of its holdings and one for its place."""
    gram, moments = np.zeros((259, 259)), np.zeros(259)
    for _ in range(30):
        cards, talon = deal(5_000, players, random)
        tricks, _ = play(cards, talon, 100 * scores, random)
        suits = (1 << cards).sum(2)[..., None] >> np.arange(0, 32, 8) & 255
        cells = np.dstack([suits, np.broadcast_to(256 + np.arange(players), tricks.shape)]).reshape(-1, 5)
        np.add.at(gram, (cells[:, :, None], cells[:, None, :]), 1)
        moments += np.bincount(cells.ravel(), tricks.repeat(5), 259)
    fitted = np.linalg.solve(gram + np.eye(259), moments)
    print(f"a hand's tricks: error {np.std(fitted[cells].sum(1) - tricks.ravel()):.2f}, spread {tricks.std():.2f}")
    return fitted[:256], fitted[256:]


def main(players: int) -> None:
    random = np.random.default_rng(SEED)
    inputs, by_turn, outputs = weights = train(players, random)
    by_holding, by_place = tricks_by_holding(forward(weights)[1], players, random)
    write_weights(
        "analysis",
        "allpass",
        "_two" if players == 2 else "",
        INPUTS=inputs.T,
        BY_TURN=by_turn,
        OUTPUTS=outputs,
        BY_HOLDING=by_holding,
        BY_PLACE=by_place,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--two", action="store_true")
    main(2 if parser.parse_args().two else 3)
