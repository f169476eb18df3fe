"""The page for trying a scope's tools. It is the same for every scope, and reads `openapi.json`."""

import base64
import hashlib
from functools import cache
from importlib.resources import files
from string import Template

from starlette.responses import HTMLResponse


def docs_response() -> HTMLResponse:
    page, policy = _page()
    # A run's URL is its secret, so no request may carry it elsewhere.
    headers = {"Content-Security-Policy": policy, "Referrer-Policy": "no-referrer"}
    return HTMLResponse(page, headers=headers)


@cache
def _page() -> tuple[str, str]:
    """One file, since a run's agent has no token for any path outside its run."""
    assets = files("mockiverse.api") / "assets"
    html, style, script = (
        (assets / f"docs.{kind}").read_text("utf-8") for kind in ("html", "css", "js")
    )
    policy = (
        f"default-src 'none'; connect-src 'self'; img-src data:; "
        f"style-src {_hash(style)}; script-src {_hash(script)}"
    )
    return Template(html).substitute(style=style, script=script), policy


def _hash(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
