"""The pytest fixture `mockiverse`. Every pytest run loads this, so it imports little."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from mockiverse.sdk.world import Mockiverse


@pytest.fixture(scope="session")
def mockiverse() -> Iterator["Mockiverse"]:
    """The home at MOCKIVERSE_HOME, or the default one, open for the whole session."""
    from mockiverse.sdk.world import Mockiverse

    with Mockiverse() as world:
        yield world
