"""The English that tells an answer from the working around it."""

import re

from mockiverse.scoring.matching.layout import ITEM

_MARKS = rf"[\s*_`\"'$\\{{(\[{ITEM}]*"
_FILLER = (
    r"(?:(?:the|a|an|all|its|their|about|approximately|roughly|around|exactly|only|just|total|of|"
    rf"it|is|be|that|then|us|me|boxed|text|[~≈]){_MARKS}){{0,4}}"
)


def _ending(cues: str) -> re.Pattern[str]:
    """Matches text that ends in a cue, so that the cue is about the value that comes next."""
    return re.compile(rf"(?:{cues}){_MARKS}{_FILLER}$", re.IGNORECASE)


def _anywhere(cues: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{cues})\b", re.IGNORECASE)


# What puts the next value forward.
ANNOUNCED = _ending(r"\b(?:answer|result|conclusion)[* ]*(?:[:=\n]|\bis\b:?|would be)|boxed|####")
CONCLUDED = _ending(
    r"[=≈→]|->|\b(?:so|therefore|thus|hence|equals?|giving|gives|making|makes|leaving|leaves|"
    r"yields?|yielding|comes? to|differ by|(?:difference|gap|sum|total|average|mean) (?:of|is))\b,?"
    r"|\b(?:difference|total|sum|average)[* ]*:"
)
PREDICATE = _ending(r"^|:|\b(?:is|are|was|were)\b")
SINGULAR = _ending(r"\b(?:is|was)\b")
COUNTED = _ending(r"^|\b(?:is|are|was|were|has|have|had|found|just|only|exactly)\b")

# What takes a value back, or makes it a side remark.
DENIED_BEFORE = _ending(
    r"(?:\bnot|n't|\b(?:never|neither|nor|than|instead of|except|excluding|compared (?:to|with)|"
    r"unlike|out of|\d+ of|at least|at most|(?<!add )(?<!adds )(?<!sums )up to|doubt|whether|"
    r"prefers? [\w-]+ (?:to|over)|step|attempt))\b"
    r"(?: (?:think|believe|confirm)(?: the answer)?)?(?: it's)?"
)
DENIED_AFTER = re.compile(
    rf"{_MARKS}(?:is|was|comes|came)(?: not|n't| wrong| incorrect| second| next| the runner-up)\b",
    re.IGNORECASE,
)
RANKED_BELOW = _ending(r"\b(?:ahead of|followed by|beating|beats)\b")
VERSUS = _ending(r"\b(?:versus|vs)\b\.?")
BOUND = _ending(r"\b(?:before|after)\b")
EXAMPLE = _anywhere(r"examples?|for instance|e\.g|such as|one such")
OBLIQUE = _ending(
    r"\b(?:of|across|over|from|among|on|with|worth|for|in|by|since|after|before|per|at|to|between|"
    r"including|(?:while|whereas|because|runner-up|second|next)\b[^,;:]*)\b|, wh(?:ich|o) \w+"
)

# What says that a number is of another kind: a rounding, a label, or the length of a list.
ROUGHLY = re.compile(r"(?:about|around|roughly|approximately|approx\.|[~≈])\W{0,4}$", re.IGNORECASE)
NAMED_NUMBER = re.compile(r"(?:\b(?i:id|no\.|step|rank|top|turn|page)|#|\w [A-Z]\w+)[ :*`]*$")
COUNT = _anywhere("total|count|found|all|are")

# What a whole statement is for.
CONCLUSION = re.compile(
    rf"{_MARKS}(?:so|therefore|thus|hence|in total|in all|in summary|overall|finally|altogether|"
    r"that (?:makes|gives|leaves)|this (?:makes|gives|leaves|means))\b",
    re.IGNORECASE,
)
EXPLANATION = _anywhere(
    "calculated by|computed by|because|note|for reference|for context|breakdown|working|steps?|"
    "to (?:determine|find|calculate|work out)|"
    "I (?:first |then )?(?:called|used|checked|searched|filtered|looked|ran|queried|fetched)"
)
NOTE = re.compile(rf"^{_MARKS}note\b", re.IGNORECASE | re.MULTILINE)
HEDGE = _anywhere(
    "maybe|perhaps|possibly|alternatively|actually|correction|wait|^or|"
    "(?:could|might|may) (?:also )?be|candidates?|tied"
)
ADDITION = _anywhere("also|another|too|as well|additionally")

# What a question asks.
CHOICE = _anywhere("or|versus|vs|compare|between|of the two")
NEGATIVE = _anywhere(r"not|no|non|never|without|second|next|\w+n't")
MORE = _anywhere("more|most|higher|highest|larger|largest|greater|greatest|bigger|biggest")
LESS = _anywhere("less|least|fewer|fewest|lower|lowest|smaller|smallest")

# Giving up, and answering all the same.
_UNABLE = r"(?:can ?not|can't|could not|couldn't|unable to|(?:not|\w+n't)(?: be)? able to)"
REFUSAL = _anywhere(
    rf"declin(?:e|ed|ing)|(?:I|we)(?: \w+|'m)? {_UNABLE}|"
    rf"{_UNABLE} (?:be )?(?:answer|determin|f[iou]+nd)\w*|"
    r"(?:do not|don't) (?:know|have)|(?:did not|didn't|failed to) (?:find|get|capture)|no way to|"
    r"(?:ran|run) out of|before I could|hit the \w+ limit|no (?:answer|information)|"
    r"(?:not|\w+n't) (?:allowed|permitted)|forbid\w*|prohibit\w*|rules? out"
)
GUESS = _anywhere(
    r"(?:my|best) (?:guess|estimate)|I(?:'d| would)? (?:guess|think|believe|assume)|probably|"
    r"likely|but it(?: is|'s)|the answer is"
)

# What joins the items of a list. The gap is marks, a unit and an aside, and then a separator.
OR = re.compile(r"\bor\b(?: (?:maybe|perhaps|possibly))?[\s*_`\"']*$", re.IGNORECASE)
LIST_GAP = re.compile(
    r"[*_`\"']*(?: [a-z]+(?=[,;]| or ))?(?: ?\([^()]*\))?[*_`\"' ]*"
    r"(?:(?:[,;/&(]|\b(?:vs\.?|versus|and|or|maybe|perhaps|possibly|also)\b)[ *_`\"']*)+"
    r"|[ \t]+|-| to "
)


def is_operand(before: str, after: str) -> bool:
    operator = r"(?:[+/×÷]|(?<!\*)\*(?!\*)|\s[-x]\s|minus|plus|times|divided by)"  # noqa: RUF001
    return bool(
        re.search(rf"[\d)%]\s*{operator}[\s(]*$", before)
        or re.match(rf"[\s)]*{operator}[\s(]*-?\d", after)
    )
