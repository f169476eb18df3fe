"""Makes self-contained web pages, which may load or run nothing else.

Each page is one file with no build step, whose style and script its Content-Security-Policy allows
by their hashes. The viewer's are Jinja templates, which the report shares. The front page is drawn
in the browser, since only a script can send the server's token.
"""

import base64
import hashlib
import html
from functools import cache
from importlib.resources import files
from string import Template

from starlette.responses import HTMLResponse

from mockiverse.api.glossary import TOOLSETS
from mockiverse.core.values import to_json

_SHARED_SCRIPTS = ("forms.js", "client.js", "grid.js", "results.js", "calling.js")


@cache
def assets(package: str, *names: str) -> str:
    return "".join((files(package) / "assets" / name).read_text("utf-8") for name in names)


def content_policy(style: str, script: str | None = None) -> str:
    """A Content-Security-Policy that allows this style and this script, and no other."""
    policy = f"default-src 'none'; base-uri 'none'; img-src data:; style-src {_hash(style)}"
    if script is None:
        return f"{policy}; form-action 'none'"
    return f"{policy}; form-action 'self'; connect-src 'self'; script-src {_hash(script)}"


def html_response(page: str, policy: str, status: int = 200) -> HTMLResponse:
    headers = {
        "Content-Security-Policy": f"{policy}; frame-ancestors 'none'",
        # A URL may hold a run's id or a token, so no request may carry it elsewhere.
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
    }
    return HTMLResponse(page, status, headers)


def page_response(name: str, *scripts: str, needs_token: bool) -> HTMLResponse:
    """A page that calls tools. It is one file, since a browser has no token to fetch others."""
    style = assets(__package__, "base.css", "calling.css", f"{name}.css")
    script = assets(__package__, *_SHARED_SCRIPTS, *scripts, f"{name}.js")
    page = Template(assets(__package__, f"{name}.html")).substitute(
        access="token" if needs_token else "open",
        toolsets=html.escape(to_json(TOOLSETS).decode()),
        style=style,
        script=script,
    )
    return html_response(page, content_policy(style, script))


def _hash(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
