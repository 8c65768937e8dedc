"""Seeded dice: xoshiro128** on 32-bit words, held in 64 bits so that nothing overflows."""

from hashlib import blake2b
from struct import unpack

from rulesets.core.jitable import jitable
from rulesets.engine.records import Record, Rows, record

Key = tuple[int, int, int, int]
_WORD = 0xFFFFFFFF


class Dice(Record):
    a: int
    b: int
    c: int
    d: int


def key_of(seed: int) -> Key:
    """Four words that stand for a seed of any size."""
    return unpack("<4I", blake2b(str(seed).encode(), digest_size=16).digest())


def new_dice(seed: int = 0) -> Dice:
    dice = record(Dice)
    reseed(dice, key_of(seed), 0)
    return dice


@jitable
def reseed(dice: Dice, key: Key, number: int) -> None:
    """Give a battle dice of its own, so that no battle depends on those fought before it."""
    dice.a = _scrambled(key[0] ^ (number & _WORD))
    dice.b = _scrambled(key[1] ^ dice.a ^ (number >> 32))
    dice.c = _scrambled(key[2] ^ dice.b)
    dice.d = _scrambled(key[3] ^ dice.c) | 1


@jitable
def _scrambled(word: int) -> int:
    word = ((word ^ (word >> 16)) * 0x21F0AAAD) & _WORD
    word = ((word ^ (word >> 15)) * 0x735A2D97) & _WORD
    return word ^ (word >> 15)


@jitable
def _next_word(dice: Dice) -> int:
    a, b = dice.a, dice.b
    c, d = dice.c ^ a, dice.d ^ b
    dice.a = a ^ d
    dice.b = b ^ c
    dice.c = c ^ ((b << 9) & _WORD)
    dice.d = ((d << 11) | (d >> 21)) & _WORD
    word = (b * 5) & _WORD
    return (((word << 7) | (word >> 25)) * 9) & _WORD


@jitable
def below(dice: Dice, limit: int) -> int:
    """From 0 to `limit` − 1."""
    return (_next_word(dice) * limit) >> 32


@jitable
def roll(dice: Dice, sides: int) -> int:
    """From 1 to `sides`."""
    return below(dice, sides) + 1


@jitable
def between(dice: Dice, low: float, high: float) -> float:
    return low + (high - low) * (_next_word(dice) / (_WORD + 1))


@jitable
def shuffle(dice: Dice, cards: Rows[int], count: int) -> None:
    """Shuffle the first `count` cards."""
    for last in range(count - 1, 0, -1):
        other = below(dice, last + 1)
        cards[last], cards[other] = cards[other], cards[last]
