"""JSON as people save it: UTF-8 or UTF-16, and one document or several in a row."""

import codecs
import json
from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import Any, BinaryIO

from sheepshead.formats.json_scanner import JsonScanner
from sheepshead.rules.errors import MalformedInput

BYTES_AT_ONCE = 64 * 1024


def read_document(data: bytes) -> Any:
    """The one JSON value in these bytes. Raises `MalformedInput` if any byte is not text, since
    what it reads may be kept, as a name is."""
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        raise MalformedInput(
            "This is not text in UTF-8 or UTF-16. Change its encoding to UTF-8."
        ) from None
    return parse_document(text)


def parse_document(text: str) -> Any:
    """The one JSON value in this text. Raises `MalformedInput`, with the line and the cause."""
    scanner, documents = JsonScanner([text]), []
    while scanner.peek():
        documents.append(scanner.read_value())
    if len(documents) != 1:
        raise MalformedInput(f"Expected one JSON object, and found {len(documents)}.")
    return documents[0]


def read_items(file: BinaryIO) -> Iterator[Any]:
    """Each document of a file, or each item of one that is an array, as soon as it is read.
    Bytes that are not text become U+FFFD, so that a note in another encoding does no harm."""
    start = file.read(BYTES_AT_ONCE)
    chunks = chain([start], iter(partial(file.read, BYTES_AT_ONCE), b""))
    scanner = JsonScanner(codecs.iterdecode(chunks, json.detect_encoding(start), "replace"))
    while scanner.peek():
        if scanner.skip("["):
            while not scanner.skip("]"):
                yield scanner.read_value()
        else:
            yield scanner.read_value()
