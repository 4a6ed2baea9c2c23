"""Codes tracks with no loss. A track is one float32, such as a body's x, in each frame of a chunk.

A float's bits are taken as a whole number, and its step is what that gains in a frame. Each step is predicted
from the two before, in whichever way comes nearest. A byte gives that way, with the sign and the length in
bits of the miss; those bytes repeat, and are compressed. The miss's other bits are noise, and are not.
"""

import bz2

import msgspec
import numpy as np
from numpy.typing import NDArray

# The weights of the last step and of the one before: it keeps its speed, stops, or keeps its acceleration.
_PREDICTORS = np.array([(1, 0), (0, 0), (2, -1)], np.int32)
_LONGEST = 32  # Bits of a miss.
_LENGTHS = 2 * _LONGEST + 1  # With their signs.
_BLOCK = 1  # bzip2's smallest, of 100 kB. It is unpacked within the processor's cache, in half the time.
_SWITCH = 2  # The bits that leaving the first predictor must save, since saying so costs about as many.


class CodedTracks(msgspec.Struct, array_like=True):
    """The steps of some tracks, one track after another."""

    symbols: bytes  # bzip2, which packs these 7% smaller than Zstandard does.
    bits: bytes  # Of each miss's size, but for the highest; the lowest first.


def coded(steps: NDArray[np.int32]) -> CodedTracks:
    """`steps` has a row for each track, and a column for each frame."""
    before = np.pad(steps, ((0, 0), (2, 0)))
    misses = steps - before[:, 1:-1]
    lengths, predictors = _lengths(misses), np.zeros(steps.shape, np.uint8)
    to_beat = lengths - _SWITCH
    for index, (last, earlier) in enumerate(_PREDICTORS[1:], 1):
        own = steps - last * before[:, 1:-1] - earlier * before[:, :-2]
        is_nearer = (own_lengths := _lengths(own)) < to_beat
        misses += (own - misses) * is_nearer
        lengths += (own_lengths - lengths) * is_nearer
        predictors = np.maximum(predictors, is_nearer * np.uint8(index))
        to_beat = np.minimum(to_beat, own_lengths)
    symbols = predictors * np.uint8(_LENGTHS) + (_LONGEST + lengths * np.sign(misses)).astype(np.uint8)
    has_bits = np.flatnonzero(lengths > 1)
    bits = _joined(np.abs(misses.take(has_bits)).view(np.uint32), lengths.take(has_bits) - 1)
    return CodedTracks(bz2.compress(symbols.tobytes(), _BLOCK), bits)


def decoded(tracks: CodedTracks, count: int, frames: int) -> NDArray[np.int32]:
    """The steps of so many tracks, now with a row for each frame. Raises `ValueError` if they do not fit."""
    try:
        data = bz2.BZ2Decompressor().decompress(tracks.symbols, count * frames + 1)
    except OSError as error:
        raise ValueError(error) from None
    symbols = np.frombuffer(data, np.uint8)
    if len(symbols) != count * frames or symbols.max() >= _LENGTHS * len(_PREDICTORS):
        raise ValueError("its poses do not fit")
    predictors = symbols // _LENGTHS
    signed = (symbols - predictors * _LENGTHS).view(np.int8) - _LONGEST
    misses, has_bits = np.sign(signed).astype(np.int32), np.flatnonzero(np.abs(signed) > 1)
    misses[has_bits] *= _split(tracks.bits, np.abs(signed.take(has_bits)) - 1).view(np.int32)
    steps = np.zeros((2 + frames, count), np.int32)
    steps[2:] = misses.reshape(count, frames).T
    last, earlier = _PREDICTORS.T
    for frame, own in enumerate(predictors.reshape(count, frames).T.astype(np.intp, order="C"), 2):
        steps[frame] += last.take(own) * steps[frame - 1] + earlier.take(own) * steps[frame - 2]
    return steps[2:]


def _lengths(misses: NDArray[np.int32]) -> NDArray[np.int8]:
    exponents = misses.astype("<f8").view("<i2")[..., 3::4] >> 4 & 0x7FF
    lengths: NDArray[np.int8] = np.maximum(exponents - 1022, 0).astype(np.int8)
    return lengths


def _joined(numbers: NDArray[np.uint32], widths: NDArray[np.int8]) -> bytes:
    """So many of the lowest bits of each."""
    if not len(numbers):
        return b""
    own = widths.astype(np.uint64)
    starts = np.cumsum(own) - own
    shifted = (numbers & ((1 << own) - 1)) << (starts & 31)
    # No number is as wide as a word, so one starts in each word but perhaps the last.
    word = starts >> 5
    pairs = np.add.reduceat(shifted, np.flatnonzero(np.diff(word, prepend=np.uint64(1))))
    words = np.append(pairs, np.uint64(0))
    words[1:] += pairs >> 32
    return words.astype("<u4").tobytes()[: (int(starts[-1] + own[-1]) + 7) // 8]


def _split(data: bytes, widths: NDArray[np.int8]) -> NDArray[np.uint32]:
    """The numbers, each with a 1 above its bits."""
    own = widths.astype(np.int64)
    if (own.sum() + 7) // 8 != len(data):
        raise ValueError("its poses do not fit")
    starts, highest = np.cumsum(own) - own, 1 << own
    from_each_byte = np.ndarray(len(data), "<i8", data + bytes(8), strides=(1,))
    numbers: NDArray[np.int64] = from_each_byte[starts >> 3] >> (starts & 7) & (highest - 1) | highest
    return numbers.astype(np.uint32)
