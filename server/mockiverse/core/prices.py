"""What a model's tokens cost."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from mockiverse.core.errors import ToolError, first_problem
from mockiverse.core.values import JsonObject, from_settings

_Price = Annotated[float, Field(ge=0, le=1e9)]


class _Prices(BaseModel):
    model_config = ConfigDict(extra="forbid")

    input: _Price
    output: _Price
    cached: _Price | None = None


def read_prices(sent: Any) -> JsonObject:
    """Takes an object, or the same as `name=value,...`. Each is for a million tokens."""
    if isinstance(sent, str):
        sent = from_settings(sent)
    try:
        prices = _Prices.model_validate(sent)
    except ValidationError as error:
        raise ToolError(
            "invalid_argument",
            "Give the prices of a million tokens, such as input=2.5,output=10,cached=1.25. "
            f"{first_problem(error)}.",
        ) from None
    return {"cached": prices.input} | prices.model_dump(exclude_none=True)


def cost_of(prices: JsonObject, input_tokens: int, cached_tokens: int, output_tokens: int) -> float:
    tokens = {
        "input": input_tokens - cached_tokens,
        "cached": cached_tokens,
        "output": output_tokens,
    }
    return float(sum(prices[name] * count for name, count in tokens.items()) / 1e6)
