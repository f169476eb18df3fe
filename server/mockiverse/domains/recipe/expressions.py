"""Compiles a recipe's expressions in Jinja's sandbox."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from jinja2 import StrictUndefined, TemplateSyntaxError, Undefined, nodes
from jinja2.parser import Parser
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment


class Fields(ABC):
    """An object whose items, and nothing else, an expression can read as attributes."""

    __slots__ = ()

    @abstractmethod
    def __getitem__(self, name: str) -> Any: ...


class _Sandbox(ImmutableSandboxedEnvironment):
    def getattr(self, obj: Any, attribute: str) -> Any:
        return obj[attribute] if isinstance(obj, Fields) else super().getattr(obj, attribute)

    def call(self, context: Context, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        # Checking each call of our own functions would take most of a build's time.
        if type(function) is _Trusted:
            kwargs.pop("_loop_vars", None)
            return function(*args, **kwargs)
        return super().call(context, function, *args, **kwargs)


class _Trusted(partial[Any]):
    pass


_SANDBOX = _Sandbox(undefined=StrictUndefined)
# It would not follow the seed.
del _SANDBOX.filters["random"]


class Expression:
    """An expression that is evaluated once for each row.

    A name that is called is a function, and any other is a value, so that a column may be named
    `date` or `number`.
    """

    def __init__(self, source: str) -> None:
        parser = Parser(_SANDBOX, source, state="variable")
        tree = nodes.Tuple([parser.parse_expression()], "load")
        if not parser.stream.eos:
            raise TemplateSyntaxError(f"unexpected {parser.stream.current.value}", 1)
        called = [c.node for c in tree.find_all(nodes.Call) if isinstance(c.node, nodes.Name)]
        values = [n for n in tree.find_all(nodes.Name) if not any(n is c for c in called)]
        self.functions = sorted({name.name for name in called})
        self.names = sorted({name.name for name in values})
        for name in called:
            name.name = f"function_{name.name}"
        for name in values:
            name.name = f"value_{self.names.index(name.name)}"

        # One loop over all rows is several times faster than a rendering for each.
        targets = "".join(f"value_{index}, " for index in range(len(self.names)))
        template = _SANDBOX.parse(
            "{% for (" + targets + "_,) in rows %}{{ keep(0) }}{% endfor %}",
        )
        next(template.find_all(nodes.Call)).args = tree.items
        template.set_lineno(1).set_environment(_SANDBOX)
        self._template = _SANDBOX.from_string(template)

    def evaluate(
        self, rows: Iterable[Sequence[Any]], functions: Mapping[str, Callable[..., Any]]
    ) -> Iterator[Any]:
        """Yield a result for each row of values for `names`, reading no row ahead."""
        results: list[Any] = []
        context = self._template.new_context(
            {f"function_{name}": _Trusted(functions[name]) for name in self.functions}
            | {"rows": ((*row, None) for row in rows), "keep": _Trusted(results.append)}
        )
        for _ in self._template.root_render_func(context):
            result = results.pop()
            if isinstance(result, Undefined):
                result._fail_with_undefined_error()
            yield result
