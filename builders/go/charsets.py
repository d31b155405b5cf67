"""Turns SGF into UTF-8, game by game. Worker processes import this, so it must stay light."""

import codecs
import re
from contextlib import suppress
from functools import lru_cache

import webencodings

_BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_DECLARATION = re.compile(rb"CA(?<![A-Za-z]CA)\s*\[\s*([\w:. -]{1,40})\]")
# A game starts where a node has a property that only roots have. The bounds keep the search linear.
_GAME_START = re.compile(
    rb"\((?=\s*+;?(?:\s*+[A-Za-z]{0,20}+\[[^]]{0,500}+\]){0,40}?\s*+(?:GM|FF|SZ|CA|AP)\s*\[)"
)
# In Shift JIS, GBK and Big5, a character's second byte can be a backslash, which escapes nothing.
_FALSE_ESCAPE = re.compile(rb"(?<=[\x81-\xfe])\\\]")


def as_utf8(content: bytes, encoding: str) -> bytes:
    """Decode by a byte-order mark, or else by each game's own `CA`, or else by `encoding`."""
    if content.isascii():
        return content
    if content.startswith(_BYTE_ORDER_MARKS):
        return webencodings.decode(content, "utf-8")[0].encode()
    games = _GAME_START.split(content) if b"CA" in content else [content]
    return b"(".join(_game_as_utf8(game, encoding) for game in games)


@lru_cache
def codec_named(label: str) -> str | None:
    """Find Python's name for an encoding, or return None if there is no such encoding.

    The web's labels come first, since they follow practice: what says GB2312 is often GBK.
    """
    known_on_the_web = webencodings.lookup(label)
    name = known_on_the_web.codec_info.name if known_on_the_web else label
    with suppress(LookupError, ValueError):
        "SGF".encode(name)
        return name
    return None


def _game_as_utf8(game: bytes, encoding: str) -> bytes:
    declared = _DECLARATION.search(game)
    own_codec = codec_named(declared[1].decode()) if declared else None
    with suppress(UnicodeError):  # A wrong encoding spoils only the names, and not the moves.
        return game.decode(own_codec or encoding).encode()
    return _FALSE_ESCAPE.sub(b"?]", game)
