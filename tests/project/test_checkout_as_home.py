"""A checkout is also a home. What a user adds to it must not be committed or shipped."""

import shutil
import subprocess

from mockiverse.domains.built_in import built_in_index
from tests.support.needs import ROOT, program
from tests.support.processes import cli, make_database


def test_git_sees_the_built_in_domains_and_nothing_that_is_added(tmp_path):
    home, git = tmp_path / "checkout", program("git")
    built_in = ["domains/index.json"]
    for name in built_in_index():
        built_in += [f"domains/{name}.yaml", f"documents/{name}/policies/page.md"]
    for name in [*built_in, ".gitignore", "databases/.gitignore"]:
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, home / name) if "ignore" in name else (home / name).touch()
    (tmp_path / "salaries.md").write_text("The director earns 90,000.")
    source = make_database(tmp_path / "staff.db", "CREATE TABLE staff (id INTEGER PRIMARY KEY)")
    cli(home, "add", "crm_private", source, "--documents", tmp_path / "salaries.md")
    assert (home / "documents/crm_private/salaries.md").exists()

    subprocess.run([git, "init", "--quiet"], cwd=home, check=True)
    seen = subprocess.check_output(
        [git, "ls-files", "-o", "--exclude-standard"], cwd=home, text=True
    )
    assert set(seen.split()) == {*built_in, ".gitignore", "databases/.gitignore"}


def test_the_image_leaves_out_the_same():
    for_git, for_docker = (
        (ROOT / name).read_text().partition("\n/domains/*\n")[2]
        for name in (".gitignore", ".dockerignore")
    )
    assert for_git
    assert for_docker == for_git
