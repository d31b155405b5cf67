"""The main line and the facts of each game in an SGF file. sgfmill reads the grammar."""

import codecs
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from sgfmill import sgf_grammar

DEEPEST_NESTING, MOST_ACTIONS = 10_000, 20_000
# Most of a file is bare moves. Each run of them goes through the grammar as one property.
_RUN = re.compile(rb"\](?<!\\\])((?:\s*;\s*[BW]\[(?:[a-z]{2})?\]){2,})(?!\s*[\[A-Za-z])")
# What may be such a run: quicker to find, and then to check by slices.
_LIKELY_RUN = re.compile(rb"\](?<!\\\])(\s*;[\]\[;a-zBW\s]{9,}\])(?!\s*[\[A-Za-z])")
_RUN_NAME = "ZQXRUNZQ"
# A first node that lacks its semicolon: in the first game, and in a later one.
_BARE_FIRST = re.compile(rb"[^(]*\((?=\s*[A-Za-z]{1,20}\s*\[)")
_BARE_LATER = re.compile(rb"\)\s*\((?=\s*[A-Z]{1,2}\[[^]\\]*\])")
# Only a game's first node has these, so a game that is cut short cannot swallow the next.
_NEXT_GAME = re.compile(rb"\((?=\s*;?\s*(?:GM|FF|SZ|CA|AP)\[[^]\\]{0,80}\])")
_POINT_LETTERS = bytes(range(ord("`"), ord("z") + 1))
_SETUP = {"AE": b"e", "AB": b"b", "AW": b"w"}
_LEVEL = re.compile(
    r"(p|pro)?\s*(\d{1,2})\s*-?(p|pro|d|dan|段|단|k|kyu|级|級|급)\s*(pro|p)?(?![a-z])"
)
_DATE = r"(?<!\d)([12]\d{3})(?:\s*[-/.年]\s*(\d\d?)(?:\s*[-/.月]\s*(\d\d?))?|(\d\d)(\d\d))?(?!\d)"
_DIGITS = str.maketrans("初一二三四五六七八九", "1123456789")


class Record(NamedTuple):
    """A game; or with a `fault`, what is left of one."""

    fault: str
    actions: bytes = b""
    facts: tuple = ()


FACTS = ("black", "white", "black_level", "white_level", "date", "handicap", "result")


def read_batch(contents: list[bytes], size: int) -> list[list[Record]]:
    """Each file's games. This module loads quickly, so helper processes can run it."""
    return [list(read_sgf(content, size)) for content in contents]


def read_sgf(content: bytes, size: int) -> Iterator[Record]:
    content = _BARE_LATER.sub(b")(;", _as_utf8(content)).replace(_RUN_NAME.encode(), b"C")
    first, *later = _NEXT_GAME.split(content)
    found = False
    for part in (first, *(b"(" + part for part in later)):
        if bare := _BARE_FIRST.match(part):
            part = b"(;" + part[bare.end() :]
        elif part.lstrip().startswith(b";") and not later:  # no opening bracket
            part = b"(" + part + b")" * (not part.rstrip().endswith(b")"))
        part, position = _LIKELY_RUN.sub(_checked_run, part.rstrip()), 0
        while position < len(part) and (game := sgf_grammar.tokenise(part, position))[0]:
            found, position = True, game[1]
            try:
                yield _record(_main_line(game[0]), size)
            except ValueError as fault:
                yield Record(str(fault))
    if not found:
        yield Record("no SGF")


def _as_utf8(content: bytes) -> bytes:
    """In Shift JIS or GBK, a character's second byte can be a bracket or a backslash."""
    declared = re.search(rb"CA\[([\w-]+)\]", content[:2000])
    encoding = declared[1].decode() if declared else "utf-8"
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif content.isascii():
        return content
    with suppress(LookupError, UnicodeError):  # a wrong declaration spoils only the names
        return content.decode(encoding).encode()
    return re.sub(rb"(?<=[\x81-\xfe])\\\]", b"?]", content)


def _checked_run(match: re.Match[bytes]) -> bytes:
    run = match[1].translate(None, b" \t\r\n").replace(b"[]", b"[``]")
    count, moves = len(run) // 6, run.translate(None, b";[]")
    if (run[::6], run[2::6], run[5::6]) == (b";" * count, b"[" * count, b"]" * count) and (
        len(moves) == 3 * count and moves.translate(None, _POINT_LETTERS) == run[1::6]
    ):
        return b"];%s[%s]" % (_RUN_NAME.encode(), moves)
    return _RUN.sub(_packed_run, match[0])


def _packed_run(match: re.Match[bytes]) -> bytes:
    return b"];%s[%s]" % (
        _RUN_NAME.encode(),
        match[1].replace(b"[]", b"[``]").translate(None, b";[] \t\r\n\f\v"),
    )


def _main_line(tokens: list[tuple[str, bytes]]) -> list[dict[str, list[bytes]]]:
    """The first variation at every fork: all that comes before the first closing bracket."""
    nodes: list[dict[str, list[bytes]]] = []
    values: list[bytes] | None = None
    depth, on_main_line = 0, True
    for kind, text in tokens:
        if kind == "D":
            depth += (text == b"(") - (text == b")")
            on_main_line, values = on_main_line and text != b")", None
            if depth > DEEPEST_NESTING:
                raise ValueError(f"nested deeper than {DEEPEST_NESTING:,}")
            if text == b";" and on_main_line:
                nodes.append({})
        elif on_main_line and kind == "I":
            values = nodes[-1].setdefault(text.decode(), [])
        elif values is not None:
            values.append(text)
        elif on_main_line:
            raise ValueError("truncated or malformed")
    if depth:
        raise ValueError("truncated or malformed")
    return nodes


def _record(nodes: list[dict[str, list[bytes]]], size: int) -> Record:
    root = nodes[0] | next((node for node in nodes[1:3] if node.keys() & {"PB", "HA", "SZ"}), {})

    def text(name: str) -> str:
        return _text(root[name][0]) if root.get(name) else ""

    if text("GM") not in ("", "1"):
        raise ValueError("not Go")
    if {side.strip() for side in (text("SZ") or "19").split(":")} != {str(size)}:
        raise ValueError(f"a board of {text('SZ')[:9] or 19}, where board_size is {size}")
    actions = bytearray()
    for node in nodes:
        for name, kind in _SETUP.items():
            for value in node.get(name, ()):
                for point in _points(value):
                    actions += kind + point
        for name, values in node.items():
            if name == _RUN_NAME:
                actions += values[0]
            elif name in ("B", "W"):
                for point in dict.fromkeys(point for value in values for point in _points(value)):
                    actions += name.encode() + point
        if len(actions) > 3 * MOST_ACTIONS:
            raise ValueError(f"over {MOST_ACTIONS:,} moves")
    moves = bytes(actions)
    for passing in (b"B``", b"W``", b"Btt", b"Wtt")[: 4 if size <= 19 else 2]:
        moves = moves.replace(passing, b"")
    handicap = int(text("HA")) if re.fullmatch(r"[0-9]{1,3}", text("HA")) else 0
    if handicap > 1 and moves.startswith(b"W"):
        raise ValueError("a handicap without stones")
    levels = (_raw_level(root[name][0] if root.get(name) else b"") for name in ("BR", "WR"))
    return Record(
        "", moves, (text("PB"), text("PW"), *levels, parse_date(text("DT")), handicap, text("RE"))
    )


@lru_cache(maxsize=4096)
def _text(value: bytes) -> str:
    return sgf_grammar.simpletext_value(value).decode(errors="replace").strip()


@lru_cache(maxsize=4096)
def _points(value: bytes) -> list[bytes]:
    """One point, or the rectangle `aa:cc`; none for a pass."""
    value = b"".join(value.replace(b"\\", b"").split()).lower()
    if value in (b"", b"pass"):
        return []
    if not re.fullmatch(rb"[a-z]{2}(:[a-z]{2})?", value):
        raise ValueError("a point off the board")
    (left, right), (top, bottom) = sorted((value[0], value[-2])), sorted((value[1], value[-1]))
    return [
        bytes((column, row)) for column in range(left, right + 1) for row in range(top, bottom + 1)
    ]


@lru_cache(maxsize=1024)
def _raw_level(value: bytes) -> str:
    """Servers write 段 and 级 in their own encodings, without saying so."""
    levels = (
        parse_level(value.decode(code, "replace"))
        for code in ("utf-8", "gbk", "shift_jis", "big5", "euc_kr")
    )
    return next((level for level in levels if level != "unknown"), "unknown")


def parse_level(text: str) -> str:
    """`7d`, `9p` or `18k`, however it was written; a title is `unknown`."""
    text = unicodedata.normalize("NFKC", text).lower().translate(_DIGITS)
    match = _LEVEL.search(
        re.sub(r"(\d?)十(\d?)", lambda tens: (tens[1] or "1") + (tens[2] or "0"), text)
    )
    if not match:
        return "unknown"
    kyu = match[3] in ("k", "kyu", "级", "級", "급")
    professional = match[1] or match[4] or match[3][0] == "p"
    return f"{int(match[2])}{'k' if kyu else 'p' if professional else 'd'}"


@lru_cache(maxsize=4096)
def parse_date(text: str) -> str:
    """As much of `YYYY-MM-DD` as can be told."""
    match = re.search(
        _DATE,
        text,
    )
    parts = [part.zfill(2) for part in match.groups() if part] if match else []
    valid = takewhile(
        lambda pair: "00" < pair[0] <= pair[1], zip(parts, ("9999", "12", "31"), strict=False)
    )
    return "-".join(part for part, _ in valid)
