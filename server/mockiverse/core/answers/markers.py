"""Finds the part of a reply that is marked as its answer."""

import re
from typing import NamedTuple

from mockiverse.core.answers.quantities import is_unit

_REASONING = "think|thinking|thought|reasoning|reflection|scratchpad|analysis"
_REASONING_TAG = re.compile(
    rf"(?:[<◁]\|?|(?-i:\[(?=/?THINK\])))(?:(?P<closes>/|end_of_|end_)|begin_of_|start_)?"
    rf"(?:[a-z]{{1,12}}:)?(?:{_REASONING})\|?[>\]▷]",
    re.IGNORECASE,
)
_FINAL_CHANNEL = "<|channel|>final<|message|>"  # OpenAI's Harmony format

_ANSWER_TAG = re.compile(r"<(?P<closes>/)?answer>", re.IGNORECASE)
_BOX = re.compile(r"\\boxed ?\{")
# In lower case it must start a sentence, or "the wrong answer: 5" would commit to 5.
_LABEL = re.compile(
    r"(?:(?<![^\W_])(?:Answer|ANSWER)|(?i:(?:^[ #>*_`-]{0,9}|[.!?] |\bfinal |\bmy )answer))"
    r"[*_`]{0,3} ?:[*_`]{0,3}",
    re.MULTILINE,
)
_LEADS_TO_A_BOX = re.compile(r"\s*the (?:final )?answer is:? \$*\\boxed", re.IGNORECASE)
_AFTER_A_BOX = re.compile(r"(?:\$|\\\))? ?\\?([^\W\d]+|[%€£])")
_LIST_LINE = re.compile(r"\s*(?:[-*+] |[*(]{0,2}\d+[.)]\** |\|)")
_SENTENCE = re.compile(r"\S (?!and )[a-z]+ .*[.!?:]\W{0,3}$|\S \S+ [a-z]+[.!?:]$")
_CITATION = re.compile(
    r"【(?:[\d:, ]{1,12}|[^【】†]{0,40}†[^【】]{0,200})】|\ue200cite[^\ue200\ue201]{0,200}\ue201"
    # Brackets mark a citation only after a value, and not where they could hold the next value.
    r"|(?<=[^\s,;:\[\]]) ?(?:\[(?:\^|(?i:doc|source|ref) ?)?\d\d?(?:, ?\d\d?){0,9}\]"
    r"(?:\(https?:[^\s()]{1,300}\))?)+"
    r"|(?:(?<=[\d.])|(?<=[^\W\d]{3}))[\u00b9\u00b2\u00b3\u2070\u2074-\u2079]{1,2}"
)
_FENCE = re.compile(r"^ *```\w* *$", re.MULTILINE)

_LATEX_COMMAND = re.compile(r"\\(?:boxed|text|textbf|mathrm|mathbf) ?(?=\{)|\\[][()!]")
# Pandoc's rule, which leaves the dollars of "$5, $6" alone.
_MATHS = re.compile(r"(?<![\d\\])\$(?=\S)((?:\\\$|[^$]){1,500}?)(?<=[^\s\\])\$(?!\d)")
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


def without_citations(text: str) -> str:
    return _CITATION.sub("", text)


def is_sentence(line: str) -> bool:
    return bool(_SENTENCE.search(line.strip()[-300:]))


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
    """Without code fences, or LaTeX's delimiters and font commands."""
    text = _FENCE.sub("", text).strip()
    text = _MATHS.sub(r"\1", text.replace("$$", "")).replace("}$ ", "} ")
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
            unit = _AFTER_A_BOX.match(reply, brace.end())
            return _Span(
                boxes[-1].start(), unit.end() if unit and is_unit(unit[1]) else brace.end()
            )
    return None


def _last_label(reply: str, *, is_list: bool) -> _Span | None:
    labels = list(_LABEL.finditer(reply))
    if not labels or _LEADS_TO_A_BOX.match(reply, labels[-1].end()):
        return None
    start = labels[-1].end()
    first, *rest = reply[start:].split("\n")
    end = position = start + len(first)
    stands_alone = not first.strip(" *_`")
    takes_plain_lines = is_list or stands_alone or first.rstrip().endswith(("[", "{", ","))
    is_first = stands_alone
    for line in rest:
        position += len(line) + 1
        if not line.strip():
            takes_plain_lines &= is_first or (stands_alone and is_list)
        elif _LIST_LINE.match(line):
            end, is_first, takes_plain_lines = position, False, False
        elif takes_plain_lines and (is_first or not is_sentence(line)):
            end, is_first = position, False
        else:
            break
    return _Span(start, end)
