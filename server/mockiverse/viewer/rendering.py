"""Fills the templates. They escape all that they are given."""

from datetime import UTC, datetime
from typing import Any
from urllib.parse import urlencode

import orjson
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from mockiverse.api import glossary
from mockiverse.api.pages import assets, content_policy
from mockiverse.core.names import counted
from mockiverse.core.values import JsonObject, to_json
from mockiverse.scoring.comparison import finding, points, sentences
from mockiverse.scoring.spending import MEASURES, amount
from mockiverse.state.changes import changed_columns, row_label
from mockiverse.tools.results import Result

_STYLE = assets("mockiverse.api", "base.css") + assets("mockiverse.viewer", "viewer.css")
_SCRIPT = assets("mockiverse.viewer", "viewer.js")
POLICY = content_policy(_STYLE, _SCRIPT)

_MOST_CHARACTERS = 50_000


def render(template: str, /, **values: Any) -> str:
    return _TEMPLATES.get_template(f"{template}.html").render(values)


def _url(path: str, given: JsonObject | None = None, /, **more: Any) -> str:
    query = {name: value for name, value in ((given or {}) | more).items() if value is not None}
    return f"{path}?{urlencode(query)}" if query else path


def _cut(text: str) -> str:
    rest = len(text) - _MOST_CHARACTERS
    return f"{text[:_MOST_CHARACTERS]}… ({rest:,} more characters)" if rest > 0 else text


def _json(value: object, *, indent: bool = False) -> str:
    encoded = orjson.dumps(value, option=orjson.OPT_INDENT_2) if indent else to_json(value)
    return _cut(encoded.decode())


def _words(name: str) -> str:
    return name.replace("setup_", "set-up ").replace("api_", "API ").replace("_", " ")


def _duration(ms: float) -> str:
    if ms < 1_000:
        return f"{ms:.1f} ms" if 0 < ms < 10 else f"{ms:.0f} ms"
    return f"{ms / 1_000:.1f} s" if ms < 120_000 else f"{ms / 60_000:,.0f} min"


_TEMPLATES = Environment(
    loader=PackageLoader("mockiverse.viewer"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.globals |= {
    "url": _url,
    "Result": Result,
    "changed_columns": changed_columns,
    "row_label": row_label,
    "modes": glossary.FAILURE_MODES,
    "stages": glossary.STAGES,
    "toolsets": glossary.TOOLSETS,
    "measures": MEASURES,
    "finding": finding,
    "points": points,
    "sentences": sentences,
    "style": Markup(_STYLE),
    "script": Markup(_SCRIPT),
    "file_policy": content_policy(_STYLE),
}
_TEMPLATES.filters |= {
    "json": _json,
    "text": lambda value: _cut(value) if isinstance(value, str) else _json(value),
    "cells": lambda row: list(row.values()),
    "duration": _duration,
    "figure": "{:,}".format,
    "amount": amount,
    "percent": "{:.1%}".format,
    "counted": counted,
    "words": _words,
    "heading": lambda name: _words(name)[0].upper() + _words(name)[1:],
    "moment": lambda ms: datetime.fromtimestamp(ms / 1_000, UTC),
}
