"""The main line and the facts of each game in an SGF file. sgfmill reads the grammar."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from sgfmill import sgf_grammar

from .charsets import as_utf8

DEEPEST_NESTING = 10_000
MOST_ACTIONS = 20_000
ACTION_BYTES = 3  # An action is its kind, its column and its row.
USUAL_BOARD = 19
_MOVE_BYTES = len(b";B[pd]")
_MALFORMED = "truncated or malformed"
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
# A value in which brackets pair up, as in US[someone[3d]]. An inner bracket cannot be the value's
# end, because no SGF follows it.
_SGF_FOLLOWS = rb"\s*+(?:[\[;()]|[A-Za-z]++\s*+\[|\Z)"
_VALUE_WITH_PAIRS = re.compile(
    rb"\[((?:[^]\[\\]++|\\.|\[[^]\[\\]*+\](?!%s)|\[)*+)(\]|\\?\Z)" % _SGF_FOLLOWS, re.DOTALL
)
_FACT_PROPERTIES = frozenset(("GM", "SZ", "PB", "PW", "BR", "WR", "DT", "HA", "RE"))
_HANDICAP = re.compile(r"[0-9]{1,3}")
_POINT_LETTERS = bytes(range(ord("`"), ord("z") + 1))
_SETUP = {"AE": b"e", "AB": b"b", "AW": b"w"}
_PLAYERS = {b"B": "B", b"W": "W", b"1": "B", b"2": "W"}  # Old files number the colours.
_LEVEL = re.compile(
    r"(p|pro)?\s*(?<!\d)(\d{1,2})(?:[.,]\d+|st|nd|rd|th)?"
    r"\s*-?(p|pro|d|dan|段|단|k|kyu|级|級|급)\s*(pro|p)?(?![a-z])"
)
_DATE = r"(?<!\d)([12]\d{3})(?:\s*[-/.年]\s*(\d\d?)(?:\s*[-/.月]\s*(\d\d?))?|(\d\d)(\d\d))?(?!\d)"
_DIGITS = str.maketrans("初一二三四五六七八九", "1123456789")


class Record(NamedTuple):
    """A game; or with a `fault`, what is left of one."""

    fault: str
    actions: bytes = b""
    facts: tuple = ()


FACTS = ("black", "white", "black_level", "white_level", "date", "handicap", "result", "turn")


def read_batch(contents: list[bytes], size: int, encoding: str = "utf-8") -> list[list[Record]]:
    """Each file's games. This module loads quickly, so worker processes can run it."""
    return [read_sgf(content, size, encoding) for content in contents]


def read_sgf(content: bytes, size: int, encoding: str) -> list[Record]:
    """Each game of one file, or the reason why it cannot be used."""
    records = []
    for part in _mended_parts(as_utf8(content, encoding)):
        found = list(_records(part, size))
        if any(record.fault == _MALFORMED for record in found):
            found = _records(_VALUE_WITH_PAIRS.sub(_escaped_value, part), size)
        records.extend(found)
    return records or [Record("no SGF")]


def _records(part: bytes, size: int) -> Iterator[Record]:
    part = _LIKELY_RUN.sub(_checked_run, part.rstrip())
    position = 0
    while position < len(part):
        tokens, position = sgf_grammar.tokenise(part, position)
        if not tokens:
            break
        try:
            yield _record(_main_line(tokens), size)
        except ValueError as fault:
            yield Record(str(fault))


def _escaped_value(value: re.Match[bytes]) -> bytes:
    """Add the backslashes that the closing brackets inside a value lack."""
    return b"[" + re.sub(rb"(?<!\\)\]", rb"\\]", value[1]) + value[2]


def _mended_parts(content: bytes) -> Iterator[bytes]:
    """The file, cut where a game surely starts, with the punctuation that some servers omit."""
    content = _BARE_LATER.sub(b")(;", content)
    # Should the file itself use the name of a packed run, that property becomes a comment.
    content = content.replace(_RUN_NAME.encode(), b"C")
    first, *later = _NEXT_GAME.split(content)
    for part in (first, *(b"(" + part for part in later)):
        if bare := _BARE_FIRST.match(part):
            part = b"(;" + part[bare.end() :]
        elif part.lstrip().startswith(b";") and not later:  # It has no opening bracket.
            part = b"(" + part
            if not part.rstrip().endswith(b")"):
                part += b")"
        yield part


def _checked_run(match: re.Match[bytes]) -> bytes:
    """Pack a likely run of moves into one property. A pass becomes the point "``"."""
    run = match[1].translate(None, b" \t\r\n").replace(b"[]", b"[``]")
    count = len(run) // _MOVE_BYTES
    moves = run.translate(None, b";[]")
    # If every move is like ";B[pd]", each punctuation mark and the colours recur at a fixed step.
    is_regular = (
        run[::_MOVE_BYTES] == b";" * count
        and run[2::_MOVE_BYTES] == b"[" * count
        and run[5::_MOVE_BYTES] == b"]" * count
        and len(moves) == ACTION_BYTES * count
        and moves.translate(None, _POINT_LETTERS) == run[1::_MOVE_BYTES]
    )
    if is_regular:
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
    depth = 0
    on_main_line = True
    # sgfmill's kinds of token are D for a delimiter, I for a property's name and V for a value.
    for kind, text in tokens:
        if kind == "D":
            values = None
            if text == b"(":
                depth += 1
            elif text == b")":
                depth -= 1
                on_main_line = False
            if depth > DEEPEST_NESTING:
                raise ValueError(f"nested deeper than {DEEPEST_NESTING:,}")
            if text == b";" and on_main_line:
                nodes.append({})
        elif on_main_line and kind == "I":
            values = nodes[-1].setdefault(text.decode(), [])
        elif values is not None:
            values.append(text)
        elif on_main_line:
            raise ValueError(_MALFORMED)
    if depth:
        raise ValueError(_MALFORMED)
    return nodes


def _first_values(nodes: list[dict[str, list[bytes]]]) -> dict[str, bytes]:
    """The first value that is given for each fact, which SGF allows in any node of the line."""
    found: dict[str, bytes] = {}
    for node in nodes:
        for name in _FACT_PROPERTIES.intersection(node):
            if node[name] and not found.get(name):
                found[name] = node[name][0]
    return found


def _record(nodes: list[dict[str, list[bytes]]], size: int) -> Record:
    values = _first_values(nodes)

    texts = {name: _text(values.get(name, b"")) for name in _FACT_PROPERTIES}
    _check_board(texts["GM"], texts["SZ"], size)
    moves = _actions(nodes, size)
    handicap = int(texts["HA"]) if _HANDICAP.fullmatch(texts["HA"]) else 0
    if handicap > 1 and moves.startswith(b"W"):
        raise ValueError("a handicap without stones")
    levels = (_raw_level(values.get("BR", b"")), _raw_level(values.get("WR", b"")))
    facts = (texts["PB"], texts["PW"], *levels, parse_date(texts["DT"]), handicap, texts["RE"])
    return Record("", moves, (*facts, _turn(nodes, size)))


@lru_cache
def _check_board(game: str, sides: str, size: int) -> None:
    if game not in ("", "1"):
        raise ValueError("not Go")
    if {side.strip() for side in (sides or "19").split(":")} != {str(size)}:
        raise ValueError(f"a board of {sides[:9] or 19}, where board_size is {size}")


def _actions(nodes: list[dict[str, list[bytes]]], size: int) -> bytes:
    """The setup stones and the moves, in order and without passes."""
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
        if len(actions) > ACTION_BYTES * MOST_ACTIONS:
            raise ValueError(f"over {MOST_ACTIONS:,} moves")
    moves = bytes(actions)
    for passing in _passes(size):
        moves = moves.replace(passing, b"")
    return moves


def _passes(size: int) -> list[bytes]:
    """The actions that stand for a pass."""
    passes = [b"B``", b"W``"]
    if size <= USUAL_BOARD:  # On a larger board, "tt" is a point.
        passes += [b"Btt", b"Wtt"]
    return passes


def _turn(nodes: list[dict[str, list[bytes]]], size: int) -> str:
    """B or W, if a final pass or `PL` gives that player the turn; empty if play simply goes on."""
    declared = ""
    for node in reversed(nodes):
        if move := _last_move(node):
            following = "W" if move.startswith(b"B") else "B"
            if move in _passes(size):
                return declared or following
            return "" if declared == following else declared
        if not declared and node.get("PL"):
            declared = _PLAYERS.get(node["PL"][0].strip().upper(), "")
    return declared


def _last_move(node: dict[str, list[bytes]]) -> bytes:
    """The action of a node's last move, which may be a pass; empty if it has no move."""
    for name, values in reversed(node.items()):
        if name == _RUN_NAME:
            return values[0][-ACTION_BYTES:]
        if name in ("B", "W"):
            points = [point for value in values for point in _points(value)]
            return name.encode() + (points[-1] if points else b"``")
    return b""


@lru_cache(maxsize=4096)
def _text(value: bytes) -> str:
    return sgf_grammar.simpletext_value(value).decode(errors="replace").strip()


@lru_cache(maxsize=4096)
def _points(value: bytes) -> list[bytes]:
    """One point, or the rectangle `aa:cc`; none for a pass."""
    value = b"".join(value.replace(b"\\", b"").split()).lower()
    if value in (b"", b"pass", b"``"):
        return []
    if not re.fullmatch(rb"[a-z]{2}(:[a-z]{2})?", value):
        raise ValueError("a point off the board")
    left, right = sorted((value[0], value[-2]))
    top, bottom = sorted((value[1], value[-1]))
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
    """`7d`, `9p` or `18k`, however it was written. `3.5d` is `3d`, and a title is `unknown`."""
    text = unicodedata.normalize("NFKC", text).lower().translate(_DIGITS)
    # 十 is ten: 十八 is 18, and 二十 is 20.
    text = re.sub(r"(\d?)十(\d?)", lambda tens: (tens[1] or "1") + (tens[2] or "0"), text)
    match = _LEVEL.search(text)
    if not match:
        return "unknown"
    pro_before, grade, unit, pro_after = match.groups()
    if unit in ("k", "kyu", "级", "級", "급"):
        return f"{int(grade)}k"
    if pro_before or pro_after or unit.startswith("p"):
        return f"{int(grade)}p"
    return f"{int(grade)}d"


@lru_cache(maxsize=4096)
def parse_date(text: str) -> str:
    """As much of `YYYY-MM-DD` as can be told."""
    match = re.search(_DATE, text)
    parts = [part.zfill(2) for part in match.groups() if part] if match else []
    valid = []
    for part, largest in zip(parts, ("9999", "12", "31"), strict=False):
        if not "00" < part <= largest:
            break
        valid.append(part)
    return "-".join(valid)
