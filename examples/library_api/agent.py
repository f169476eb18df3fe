"""A stand-in for your agent: it calls the library's API, and knows nothing of Mockiverse.

Without `--every-page` it has a common bug, and looks only at the first page of a list.
"""

import json
import os
import re
import sys
from urllib.request import Request, urlopen

BASE_URL = os.environ["MOCKIVERSE_HTTP_URL"]  # in production, https://api.library.example/v1


def send(method, path):
    with urlopen(Request(BASE_URL + path, method=method)) as response:
        return json.load(response)


def loans():
    page = send("GET", "/loans")
    yield from page["data"]
    while page["next_cursor"] and "--every-page" in sys.argv:
        page = send("GET", f"/loans?cursor={page['next_cursor']}")
        yield from page["data"]


member_id = int(re.search(r"Member (\d+)", json.load(sys.stdin)["question"])[1])
for loan in loans():
    if (loan["member_id"], loan["status"]) == (member_id, "out"):
        send("POST", f"/loans/{loan['id']}/return")
print("Answer: done")
