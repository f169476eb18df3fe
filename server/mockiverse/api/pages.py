"""Makes web pages that are whole in one file, and that may load or run nothing else."""

import base64
import hashlib
from functools import cache
from importlib.resources import files
from string import Template

from starlette.responses import HTMLResponse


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


def page_response(
    name: str, styles: tuple[str, ...], scripts: tuple[str, ...], **values: str
) -> HTMLResponse:
    """One file, since a browser has no token with which to fetch others."""
    html, style, script = (assets(__package__, *names) for names in ([name], styles, scripts))
    page = Template(html).substitute(values, style=style, script=script)
    return html_response(page, content_policy(style, script))


def _hash(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
