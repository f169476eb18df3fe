"""Finds the part of a reply that is marked as its answer."""

import re
from typing import NamedTuple

_REASONING = "think|thinking|thought|reasoning|reflection|scratchpad|analysis"
_REASONING_TAG = re.compile(rf"[<\[◁](?P<closes>/)?(?:{_REASONING})[>\]▷]", re.IGNORECASE)
_FINAL_CHANNEL = "<|channel|>final<|message|>"  # OpenAI's Harmony format

_ANSWER_TAG = re.compile(r"<(?P<closes>/)?answer>", re.IGNORECASE)
_BOX = re.compile(r"\\boxed ?\{")
# In lower case it must start a sentence, or "the wrong answer: 5" would commit to 5.
_LABEL = re.compile(
    r"(?:(?<![^\W_])(?:Answer|ANSWER)|(?i:(?:^[ #>*_`-]{0,9}|[.!?] |\bfinal |\bmy )answer))"
    r"[*_`]{0,3} ?:[*_`]{0,3}",
    re.MULTILINE,
)
_LIST_LINE = re.compile(r"\s*(?:[-*+] |\d+[.)] |\|)")
_FENCE = re.compile(r"^ *```\w* *$", re.MULTILINE)

_LATEX_COMMAND = re.compile(r"\\(?:boxed|text|textbf|mathrm|mathbf) ?(?=\{)|\\[][()!]")
_LATEX_SPACE = re.compile(r"\\[,; ]")


class _Span(NamedTuple):
    start: int
    end: int


def without_reasoning(reply: str) -> str:
    """A chat template may have opened the first block, and the last may have been cut off."""
    reply = reply.rpartition(_FINAL_CHANNEL)[2]
    kept, depth, start = [], 0, 0
    for tag in _REASONING_TAG.finditer(reply):
        if not tag["closes"]:
            kept += [] if depth else [reply[start : tag.start()]]
            depth += 1
        elif depth:
            depth -= 1
        else:
            kept = []
        start = tag.end()
    return "\n".join(kept if depth else [*kept, reply[start:]])


def marked_answer(reply: str, *, is_list: bool) -> str | None:
    """What the last marker holds. Of two nested markers the outer counts, with all that it has."""
    found = [_last_tag(reply), _last_box(reply), _last_label(reply, is_list=is_list)]
    spans = [span for span in found if span]
    if not spans:
        return None
    start, end = max(spans, key=lambda span: (span.end, -span.start))
    text = _ANSWER_TAG.sub("", reply[start:end]).strip()
    label = _LABEL.search(text)
    return text[label.end() :] if label and not text[: label.start()].strip("*_` ") else text


def without_markup(text: str) -> str:
    """Without code fences, or LaTeX's delimiters and commands for type."""
    text = _FENCE.sub("", text).strip()
    if maths := re.fullmatch(r"[*`]{0,3}\$\$?([^$].*?)\$?\$[.*`]{0,3}", text, re.DOTALL):
        text = maths[1]
    if "\\" in text or "{,}" in text:
        text = _LATEX_SPACE.sub(" ", _LATEX_COMMAND.sub("", text.replace("{,}", ",")))
        text = re.sub(r"\\(?=[%$&#_])", "", text).replace("{", "").replace("}", "")
    return re.sub(r"[^\S\n]+", " ", text).strip()


def _last_tag(reply: str) -> _Span | None:
    span = None
    for tag in _ANSWER_TAG.finditer(reply):
        if not tag["closes"]:
            span = _Span(tag.start(), len(reply))  # a stop sequence may have taken the closing tag
        elif span and span.end == len(reply):
            span = _Span(span.start, tag.end())
    return span


def _last_box(reply: str) -> _Span | None:
    boxes = list(_BOX.finditer(reply))
    depth = 0
    for brace in re.compile("[{}]").finditer(reply, boxes[-1].start()) if boxes else ():
        depth += 1 if brace[0] == "{" else -1
        if not depth:
            return _Span(boxes[-1].start(), brace.end())
    return None


def _last_label(reply: str, *, is_list: bool) -> _Span | None:
    labels = list(_LABEL.finditer(reply))
    if not labels:
        return None
    start = labels[-1].end()
    first, *rest = reply[start:].split("\n")
    end = position = start + len(first)
    has_begun, follows_at_once = bool(first.strip(" *_`\r")), True
    # Plain lines are items too if the label stood alone, or if a list was asked for.
    takes_lines = is_list or not has_begun or first.rstrip().endswith(("[", "{", ","))
    for line in rest:
        position += len(line) + 1
        if not line.strip():
            follows_at_once = not has_begun
        elif _LIST_LINE.match(line) or (takes_lines and follows_at_once):
            end, has_begun = position, True
        else:
            break
    return _Span(start, end)
