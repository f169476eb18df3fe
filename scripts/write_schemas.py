"""Renews the JSON Schemas in docs/, which describe every setting of the files that users write."""

import json
from pathlib import Path

from mockiverse.domains.spec import DomainSpec
from mockiverse.importers.questions.scenario_file import ScenarioFile
from mockiverse.tasks.records import Task

DOCS = Path(__file__).resolve().parents[1] / "docs"
SCHEMAS = {
    DOCS / "domain.schema.json": DomainSpec,
    DOCS / "scenarios.schema.json": ScenarioFile,
    DOCS / "task.schema.json": Task,
}

if __name__ == "__main__":
    for path, model in SCHEMAS.items():
        path.write_text(json.dumps(model.model_json_schema(), indent=2) + "\n", "utf-8")
