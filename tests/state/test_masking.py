"""A trigger's values never carry a hidden column into a visible one. Its conditions still work."""

import json
import re

import pytest

from mockiverse import Mockiverse
from mockiverse.state.masking import masked
from tests.support.processes import cli, make_database

pytestmark = pytest.mark.quick


@pytest.mark.parametrize(
    "statement",
    [
        "INSERT INTO log (pin, note) VALUES (<OLD.pin>, 'pin ' || hex(<new.\"pin\">))",
        "INSERT INTO log SELECT <pin> FROM users WHERE pin = NEW.pin ORDER BY pin",
        "UPDATE log SET pin = NEW.pin, note = (SELECT <u.pin> FROM u WHERE pin > 1), n = <pin>",
        "UPDATE log SET n = n + 1 WHERE id IN (SELECT pin FROM users WHERE pin = OLD.pin)",
        "UPDATE log SET note = CASE WHEN OLD.pin <> NEW.pin THEN <NEW.pin> ELSE 'pin' END",
    ],
)
def test_only_values_are_masked(statement):
    """The brackets mark what must be masked."""
    marks = re.compile(r"<([\w.\"]+)>")
    assert masked(marks.sub(r"\1", statement), {"pin"}) == marks.sub("'[hidden]'", statement)


def test_an_audit_trigger_shows_no_password_hash(tmp_path):
    sql = """
    CREATE TABLE members (id INTEGER PRIMARY KEY, name TEXT, password_hash TEXT);
    CREATE TABLE audits (id INTEGER PRIMARY KEY, detail TEXT);
    INSERT INTO members VALUES (1, 'Ann', '$2b$12$SECRETSECRETSECRETSECRET');
    CREATE TRIGGER keep AFTER DELETE ON members BEGIN
      INSERT INTO audits (detail) VALUES (OLD.name || ' ' || OLD.password_hash);
    END;"""
    cli(tmp_path / "home", "add", "club", make_database(tmp_path / "club.sqlite", sql))
    with Mockiverse(tmp_path / "home") as world:
        run = world.start(domain="club", toolsets=["actions"])
        run.call("delete_member", {"id": 1})
        assert run.changes()[1]["after"]["detail"] == "Ann [hidden]"
        assert "SECRET" not in json.dumps(run.changes())
