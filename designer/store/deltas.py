"""A text compressed against an earlier one, so that it takes little more room than what differs."""

import zstandard

# Above the JSON of any design that can be opened.
_MOST_BYTES = 100_000_000
_LEVEL = 6


def delta(base: str, text: str) -> bytes:
    """With an empty `base`, it is the whole text, compressed."""
    earlier, content = base.encode(), text.encode()
    # The usual window and table would lose sight of the far end of a large base.
    reach = max(10, (len(earlier) + len(content)).bit_length())
    parameters = zstandard.ZstdCompressionParameters.from_level(
        _LEVEL, window_log=min(reach, 27), hash_log=min(reach - 1, 23), write_checksum=1
    )
    return zstandard.ZstdCompressor(dict_data=_dictionary(earlier), compression_params=parameters).compress(
        content
    )


def patched(base: str, change: bytes) -> str:
    """Raises ValueError if the delta is damaged, or was made against another base."""
    if not 0 <= size_of(change) <= _MOST_BYTES:
        raise ValueError("no size, or too large")  # not shown
    try:
        return zstandard.ZstdDecompressor(_dictionary(base.encode())).decompress(change).decode()
    except zstandard.ZstdError as error:
        raise ValueError(error) from None


def size_of(change: bytes) -> int:
    """Of the text that it gives, in bytes, without unpacking it."""
    try:
        return zstandard.frame_content_size(change)
    except zstandard.ZstdError as error:
        raise ValueError(error) from None


def _dictionary(content: bytes) -> zstandard.ZstdCompressionDict:
    return zstandard.ZstdCompressionDict(content, dict_type=zstandard.DICT_TYPE_RAWCONTENT)
