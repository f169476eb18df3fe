"""Stops a trigger from copying a hidden column into a visible one, as an audit trigger would."""

from collections.abc import Collection

from mockiverse.core.sqlite import sql_tokens, unquote

_MASK = "'[hidden]'"

_STARTS_A_CONDITION = ("where", "on", "having", "when", "using", "by")
_STARTS_A_VALUE = ("select", "values", "set", "then", "else")


def masked(statement: str, hidden: Collection[str]) -> str:
    """The INSERT or UPDATE, with a mask wherever its values read one of these columns.

    Its conditions still read them, so it changes the same rows.
    """
    tokens = sql_tokens(statement)
    places = [place for place, token in enumerate(tokens) if not token.isspace()]
    words = [tokens[place].lower() for place in places]
    in_a_value = [False]  # for each open bracket
    in_set_list = False
    for n, word in enumerate(words):
        is_top = len(in_a_value) == 1
        is_hidden = word[0] != "'" and unquote(word) in hidden
        if word == "(":
            in_a_value.append(in_a_value[-1])
        elif word == ")" and not is_top:
            in_a_value.pop()
        elif word in _STARTS_A_CONDITION or word in _STARTS_A_VALUE:
            # A subquery inside a condition gives no value.
            is_free = is_top or in_a_value[-2]
            in_a_value[-1] = is_free and word in _STARTS_A_VALUE
            in_set_list |= word == "set"
        elif is_top and in_set_list and word == ",":
            in_a_value[-1] = True
        elif is_hidden and is_top and in_set_list and words[n - 1] in ("set", ","):
            in_a_value[-1] = False  # it assigns to a hidden column
        elif is_hidden and in_a_value[-1] and words[n + 1 : n + 2] not in (["("], ["."]):
            start = n - 2 if words[n - 1] == "." else n
            for place in places[start : n + 1]:
                tokens[place] = ""
            tokens[places[n]] = _MASK
    return "".join(tokens)
