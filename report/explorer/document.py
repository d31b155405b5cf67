"""Puts the files of `web` together as one HTML document, which loads nothing else."""

import hashlib
import json
from base64 import b64encode
from pathlib import Path
from typing import Any

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from .nodes import Json

_WEB = Path(__file__).parent / "web"
_START = 'import "explorer/main.js";'


def as_json(value: Any) -> str:
    """Strict JSON, in which no text can end the script element that holds it."""
    return json.dumps(value, allow_nan=False, separators=(",", ":")).replace("<", "\\u003c")


def document(title: str, saved: Json | None = None) -> str:
    """The page with its saved answers, or without them the page that asks a server."""
    styles = "\n".join(_text(path) for path in sorted(_WEB.glob("*.css")))
    modules = {f"explorer/{path.name}": _address(path) for path in sorted(_WEB.glob("*.js"))}
    import_map = as_json({"imports": modules})
    connections = "'self'" if saved is None else "'none'"
    policy = (
        f"default-src 'none'; script-src data: {_hash(import_map)} {_hash(_START)};"
        f" style-src {_hash(styles)}; img-src data: blob:; connect-src {connections};"
        " base-uri about:; form-action 'none'"
    )
    head = (
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        '<meta name="referrer" content="no-referrer">\n'
        '<link rel="icon" href="data:,">\n'
        f"<style>{styles}</style>\n"
        f'<script type="importmap">{import_map}</script>'
    )
    answers = (
        ""
        if saved is None
        else f'<script type="application/json" id="saved">{as_json(saved)}</script>'
    )
    templates = Environment(autoescape=True, undefined=StrictUndefined)
    return templates.from_string(_text(_WEB / "page.html")).render(
        title=title,
        head=Markup(head),
        saved=Markup(answers),
        start=Markup(f'<script type="module">{_START}</script>'),
    )


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def _address(module: Path) -> str:
    return f"data:text/javascript;base64,{b64encode(_text(module).encode()).decode()}"


def _hash(content: str) -> str:
    """The form in which a content security policy allows one inline script or style."""
    return f"'sha256-{b64encode(hashlib.sha256(content.encode()).digest()).decode()}'"
