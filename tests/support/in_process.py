"""The executor without a transport, for tests that make many calls."""

import asyncio
from dataclasses import dataclass

from mockiverse.core.home import Home
from mockiverse.core.settings import Settings
from mockiverse.importers.add import Addition, add_domain
from mockiverse.runs.address import DomainAddress
from mockiverse.runs.executor import Executor, Request
from tests.support.processes import SHARED_STORES, make_database, strict_json


@dataclass
class Local:
    executor: Executor
    name: str

    @classmethod
    def open(cls, home, name, **settings):
        settings.setdefault("trace_store", SHARED_STORES.get(home))
        return cls(Executor(Settings(home=home, **settings)), name)

    @classmethod
    def of_sql(cls, folder, sql, documents=None, **settings):
        source = make_database(folder / "source.sqlite", sql)
        add_domain(Home(folder / "home"), "made", Addition(str(source), documents))
        return cls.open(folder / "home", "made", **settings)

    @classmethod
    def as_imported(cls, home, name, database):
        """A database as `vakra import` leaves it, with no routes."""
        link = Home(home).database(name)
        link.parent.mkdir(parents=True)
        link.symlink_to(database)
        Home(home).routes(name).parent.mkdir(parents=True, exist_ok=True)
        Home(home).routes(name).write_text('{"routes": []}')
        return cls.open(home, name)

    @property
    def catalogue(self):
        return self.executor.catalogues.get(self.name)

    @property
    def database(self):
        return self.catalogue.domain.database().path

    def tools(self, *toolsets):
        return self.catalogue.tools(toolsets)

    def send(self, tool, arguments):
        request = Request(DomainAddress(self.name), "cli", tool, arguments)
        return strict_json(asyncio.run(self.executor.call(request)).body)

    def call(self, tool, /, **arguments):
        result = self.send(tool, arguments)
        assert "error" not in result, (tool, arguments, result)
        return result

    def refusal(self, tool, /, **arguments):
        return self.send(tool, arguments)["error"]

    def rows(self, tool, /, **arguments):
        return [tuple(row.values()) for row in self.call(tool, **arguments)["rows"]]

    def table(self, universe):
        return self.call("get_data", tool_universe_id=universe)["handle"]
