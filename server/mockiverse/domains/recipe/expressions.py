"""Compiles a recipe's expressions in Jinja's sandbox."""

import operator
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import date, datetime, timedelta
from itertools import repeat
from typing import Any

from jinja2 import StrictUndefined, TemplateSyntaxError, nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.parser import Parser
from jinja2.sandbox import ImmutableSandboxedEnvironment

# These are read for most rows, and the sandbox's check of an attribute is slow.
_PLAIN_ATTRIBUTES = {
    *((kind, part) for kind in (date, datetime) for part in ("year", "month", "day", "weekday")),
    (timedelta, "days"),
}


class Fields:
    """An object whose items, and nothing else, an expression can read as attributes."""

    __slots__ = ()

    def __getitem__(self, name: str) -> Any:
        raise NotImplementedError


class _Compiler(CodeGenerator):
    """Compiles a template to a generator of values, where Jinja's own gives text."""

    def visit_Output(self, node: nodes.Output, frame: Frame) -> None:  # noqa: N802
        self.writeline("value = ", node)
        self.visit(node.nodes[0], frame)
        self.writeline("if isinstance(value, Undefined): value._fail_with_undefined_error()")
        self.writeline("yield value")

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:  # noqa: N802
        """A name that is called is one of our functions. Checking those would take most of a build.

        The sandbox still checks every other call, such as that of a method.
        """
        if not isinstance(node.node, nodes.Name):
            super().visit_Call(node, frame, forward_caller=forward_caller)
            return
        self.write("environment.call_unchecked(")
        self.visit(node.node, frame)
        self.signature(node, frame)
        self.write(")")


class _Sandbox(ImmutableSandboxedEnvironment):
    code_generator_class = _Compiler
    call_unchecked = operator.call

    def getattr(self, obj: Any, attribute: str) -> Any:
        if isinstance(obj, Fields):
            return obj[attribute]
        if (type(obj), attribute) in _PLAIN_ATTRIBUTES:
            return getattr(obj, attribute)
        return super().getattr(obj, attribute)


_SANDBOX = _Sandbox(undefined=StrictUndefined, optimized=False)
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

        # One loop over all rows is several times faster than a rendering for each. The functions
        # are loop variables too, since Jinja would look up any other name again for each row.
        targets = ["_", *(f"value_{index}" for index in range(len(self.names)))]
        targets += [f"function_{name}" for name in self.functions]
        row = nodes.Tuple([nodes.Name(name, "store") for name in targets], "store")
        body = [nodes.Output(tree.items)]
        template = nodes.Template(
            [nodes.For(row, nodes.Name("rows", "load"), body, [], None, False)]
        )
        template.set_lineno(1).set_environment(_SANDBOX)
        self._template = _SANDBOX.from_string(template)

    def evaluate(
        self,
        rows: Iterable[object],
        columns: Sequence[Iterable[Any]],
        functions: Mapping[str, Callable[..., Any]],
    ) -> Iterator[Any]:
        """Yield a result for each row, reading none ahead. `columns` go with `names`."""
        called = [repeat(functions[name]) for name in self.functions]
        context = self._template.new_context({"rows": zip(rows, *columns, *called, strict=False)})
        return self._template.root_render_func(context)
