"""Installs the product outside the checkout, in each way that it is shipped."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from functools import partial

import pytest

from mockiverse.api.server import seconds_to_drain
from mockiverse.core.settings import Settings
from tests.support.needs import IN_CI, ROOT, UV, program
from tests.support.processes import COMMAND, environment, started

run = partial(subprocess.run, check=True, stdin=subprocess.DEVNULL)
slow = pytest.mark.skipif(not IN_CI, reason="it takes a minute; set CI=true to run it")


@pytest.fixture
def source(tmp_path):
    """What a clone would hold, with the changes that are not yet committed."""
    listed = subprocess.check_output(
        ["git", "ls-files", "-coz", "--exclude-standard"], cwd=ROOT, text=True
    )
    for name in filter(None, listed.split("\0")):
        if (ROOT / name).exists():
            (tmp_path / "source" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, tmp_path / "source" / name)
    return tmp_path / "source"


@pytest.fixture
def clean(tmp_path):
    """The variables of a user with a new virtual environment and a new data folder."""
    run([*UV, "venv", "--seed", "--python", sys.executable, tmp_path / "venv"])
    path = f"{tmp_path / 'venv/bin'}{os.pathsep}{os.environ['PATH']}"
    return environment(PATH=path, XDG_DATA_HOME=tmp_path / "data", PIP_COMPILE=0)


def check_built_in_domains(http):
    names = [domain["name"] for domain in http.get("/domains").json()["domains"]]
    assert {"airline", "crm", "football_league"} <= set(names)
    assert http.get("/domains/crm/dashboard/tools/count_tickets").json()["rows"] == [
        {"ticket_count": 1400}
    ]
    assert (
        http.get("/domains/football_league/sel/tools/get_data?tool_universe_id=teams").json()[
            "num_records"
        ]
        == 48
    )
    assert http.get("/domains/airline/documents/tools/query_airline?question=bag").json()["results"]
    assert "<script" in http.get("/domains/crm/slot/docs").text
    assert "<script" in http.get("/").text


@slow
@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_an_installed_copy_serves_the_built_in_domains(origin, source, clean, tmp_path):
    if origin == "wheel":
        run([*UV, "build", "--python", sys.executable, "--out-dir", tmp_path / "dist", source])
        (wanted,) = (tmp_path / "dist").glob("*.whl")
        assert wanted.stat().st_size < 5_000_000
    else:
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
        for command in (["init", "-q"], ["add", "."], [*identity, "commit", "-qm", "All"]):
            run(["git", *command], cwd=source)
        wanted = f"git+{source.as_uri()}"
    # Without the constraints, as a user would. The tests below use pip, which is far slower.
    run([*UV, "pip", "install", "--python", tmp_path / "venv/bin/python", wanted], env=clean)
    shutil.rmtree(source)
    with started(["mockiverse", "serve", "--port", "0"], env=clean, cwd=tmp_path) as http:
        check_built_in_domains(http)
    if origin == "wheel":
        for command in ("run --agent oracle --limit 2 --repeat 5", "score --html r.html", "gate"):
            run(["mockiverse", *command.split()], env=clean, cwd=tmp_path)
        run(["mockiverse", "examples"], env=clean, cwd=tmp_path)
        assert (tmp_path / "examples/library_api/openapi.yaml").exists()


@slow
def test_the_serve_script_needs_only_python(source, clean):
    with started(["scripts/serve", "--port", "0"], env=clean, cwd=source) as http:
        check_built_in_domains(http)
    assert (source / "traces/traces.sqlite").exists()


@slow
def test_the_images_own_commands_install_start_and_report_health(source, clean, tmp_path):
    steps = re.findall(r"^([A-Z]+) (.*)", (source / "Dockerfile").read_text(), re.MULTILINE)
    last, image = dict(steps), tmp_path / "image"
    allowed = {
        line[1:] for line in (source / ".dockerignore").read_text().split() if line[0] == "!"
    }
    python = tmp_path / "venv/bin/python"
    image.mkdir()
    for word, rest in steps:
        if word == "COPY":
            *names, target = rest.split()
            assert set(names) <= allowed
            for name in names:
                (shutil.copytree if (source / name).is_dir() else shutil.copy)(
                    source / name, image / target
                )
        elif word == "RUN" and "pip install" in rest:
            # pip would take a minute over the libraries, as the test above has let it.
            libraries = ["-r", "pyproject.toml", "-c", "constraints.txt"]
            run([*UV, "pip", "install", "--python", python, *libraries], cwd=source, env=clean)
            run(rest, shell=True, cwd=image, env=clean)
    assert last["USER"] not in ("root", "0")

    variables = clean | dict(pair.split("=") for pair in shlex.split(last["ENV"]))
    variables |= {
        "MOCKIVERSE_HOME": str(tmp_path / "data"),
        "MOCKIVERSE_HOST": "127.0.0.1",
        "MOCKIVERSE_PORT": "0",
    }
    health = json.loads(last["HEALTHCHECK"].partition(" CMD ")[2])
    with started(
        json.loads(last["ENTRYPOINT"]) + json.loads(last["CMD"]), env=variables, cwd=tmp_path
    ) as http:
        check_built_in_domains(http)
        variables["MOCKIVERSE_PORT"] = str(http.base_url.port)
        run(health, env=variables)
    assert subprocess.run(health, env=variables, capture_output=True).returncode == 1


def compose_services(*options, **variables):
    command = [program("docker-compose"), *options, "config", "--format", "json"]
    printed = subprocess.check_output(command, cwd=ROOT, env=environment(**variables))
    return json.loads(printed)["services"]


def test_the_replicas_profile_has_the_configuration_that_the_tests_run():
    assert compose_services().keys() == {"mockiverse", "viewer"}
    services = compose_services("--profile=replicas", MOCKIVERSE_POSTGRES_PASSWORD="secret")
    proxy, database = services["nginx"], services["postgres"]
    (mounted,), (published,) = proxy["volumes"], proxy["ports"]
    assert mounted["source"] == str(ROOT / "deploy/nginx.conf")
    text = (ROOT / "deploy/nginx.conf").read_text()
    assert f"listen {published['target']} " in text
    replicas = re.findall(r"server ([\w-]+):8000", text)
    assert replicas == list(proxy["depends_on"]) == ["replica-1", "replica-2"]
    configuration = database["volumes"][0]
    assert configuration["source"] == str(ROOT / "deploy/postgresql.conf")
    assert f"config_file={configuration['target']}" in database["command"]
    user, password = (database["environment"][f"POSTGRES_{name}"] for name in ("USER", "PASSWORD"))
    for name in [*replicas, "replicas-viewer"]:
        variables = services[name]["environment"]
        assert variables["MOCKIVERSE_TRACE_STORE"] == f"postgresql://{user}@postgres/{user}"
        assert variables["PGPASSWORD"] == password == "secret"
    assert {p["host_ip"] for s in services.values() for p in s.get("ports", [])} == {"127.0.0.1"}


def test_the_compose_file_publishes_on_loopback_and_keeps_the_home_on_volumes():
    services = compose_services()
    owned = re.search(r"install -d -o mockiverse (.*)", (ROOT / "Dockerfile").read_text())
    for name, port in (("mockiverse", 8000), ("viewer", 8001)):
        service = services[name]
        assert [(p["host_ip"], p["target"]) for p in service["ports"]] == [("127.0.0.1", port)]
        assert {(v["type"], v["source"], v["target"]) for v in service["volumes"]} == {
            ("volume", "home", "/data"),
            ("volume", "traces", "/data/traces"),
        }
        assert {volume["target"] for volume in service["volumes"]} == set(owned[1].split())


def test_compose_gives_each_server_time_to_drain():
    services = compose_services("--profile=replicas")
    for name in ("mockiverse", "replica-1", "replica-2", "nginx"):
        seconds = int(services[name]["stop_grace_period"].removesuffix("s"))
        assert seconds > seconds_to_drain(Settings())


def test_the_compose_files_viewer_starts_and_passes_the_images_health_check(tmp_path):
    service = compose_services()["viewer"]
    assert service["environment"]["MOCKIVERSE_PORT"] == str(service["ports"][0]["target"])
    assert service["environment"]["MOCKIVERSE_VIEW_HOST"] == "0.0.0.0"
    here = {"MOCKIVERSE_VIEW_HOST": "127.0.0.1", "MOCKIVERSE_VIEW_PORT": 0}
    variables = environment(**service["environment"] | here, MOCKIVERSE_HOME=tmp_path)
    health = json.loads(re.search(r"HEALTHCHECK .* CMD (.*)", (ROOT / "Dockerfile").read_text())[1])
    with started([*COMMAND, *service["command"]], env=variables) as http:
        assert len(http.printed.params["token"]) >= 32
        assert "No runs yet" in http.get(http.printed).text
        run(
            [sys.executable, *health[1:]],
            env=variables | {"MOCKIVERSE_PORT": str(http.base_url.port)},
        )
