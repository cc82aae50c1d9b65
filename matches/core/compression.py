"""Zstandard with a shipped dictionary of what matches have in common, without which short ones stay large."""

from functools import cache
from pathlib import Path

import zstandard

# A frame names its dictionary. A new one takes the next number, and the old ones never change.
DICTIONARY = 1
DICTIONARIES = Path(__file__).parent / "dictionaries"
# As small as level 12 makes a match, in less time and with tables of under 3 MB.
_EFFORT = zstandard.ZstdCompressionParameters(
    strategy=zstandard.STRATEGY_LAZY2,
    window_log=20,
    hash_log=17,
    chain_log=17,
    search_log=6,
    min_match=6,
    target_length=32,
    write_checksum=True,
    write_dict_id=True,
)


class DamagedError(Exception):
    """What is stored of a match is not what was written."""


def compress(data: bytes) -> bytes:
    return zstandard.ZstdCompressor(dict_data=_for_writing(), compression_params=_EFFORT).compress(data)


def expand(frame: bytes | memoryview) -> bytes:
    try:
        dictionary = _dictionary(zstandard.get_frame_parameters(frame).dict_id)
        # As a stream, so that no memory is taken on the word of a damaged header.
        stream = zstandard.ZstdDecompressor(dict_data=dictionary).decompressobj()
        data = stream.decompress(frame)
    except zstandard.ZstdError as error:
        raise DamagedError(error) from error
    if not stream.eof:
        raise DamagedError("it is cut short")
    return data


def plain(document: bytes | memoryview) -> bytes | memoryview:
    """A JSON document that may have been compressed in its place."""
    return expand(document) if document[:4] == zstandard.FRAME_HEADER else document


@cache
def _dictionary(number: int) -> zstandard.ZstdCompressionDict:
    try:
        return zstandard.ZstdCompressionDict((DICTIONARIES / f"{number}.bin").read_bytes())
    except FileNotFoundError:
        raise DamagedError(f"it needs dictionary {number}, which this version does not have") from None


@cache
def _for_writing() -> zstandard.ZstdCompressionDict:
    dictionary = zstandard.ZstdCompressionDict(_dictionary(DICTIONARY).as_bytes())
    dictionary.precompute_compress(compression_params=_EFFORT)
    return dictionary
