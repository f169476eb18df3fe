"""A YAML file that was pasted or typed wrongly gets a message that names the cause."""

import pytest

from mockiverse.core.errors import InputError
from mockiverse.core.yaml_files import read_yaml

pytestmark = pytest.mark.quick


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("```yaml\na: 1\n```\n", "line 1: .* Delete the lines of ```"),
        ("a:\n\tb: 1\n", "line 2: .* not with tabs"),
        ("a:\xa01\nb: 2\n", "no-break spaces"),
    ],
)
def test_the_cause_is_named(tmp_path, text, cause):
    (tmp_path / "a.yaml").write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=cause):
        read_yaml(tmp_path / "a.yaml")


@pytest.mark.parametrize(("opening", "closing"), [("[", "]"), ("{a: ", "}"), ("- ", "")])
def test_nesting_is_refused_past_the_limit_however_deep(tmp_path, opening, closing):
    def read(depth):
        (tmp_path / "a.yaml").write_text(f"{opening * depth}x{closing * depth}")
        return read_yaml(tmp_path / "a.yaml", nesting=5)

    assert sum(map(str(read(5)).count, "[{")) == 5
    for depth in (6, 100_000):
        with pytest.raises(InputError, match=r"nested more than 5|nesting depth"):
            read(depth)
