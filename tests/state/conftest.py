import pytest

from tests.support.processes import cli
from tests.support.shop import add_shop

SCENARIO = """
- name: spend
  request: Take 20 from customer 1.
  calls: [spend: {customer_id: 1, amount: 20}]
"""


@pytest.fixture(scope="session")
def prepared_shop(tmp_path_factory):
    home = add_shop(tmp_path_factory.mktemp("shop") / "home")
    (home.parent / "scenario.yaml").write_text(SCENARIO)
    cli(home, "tasks", "add", home.parent / "scenario.yaml")
    return home


@pytest.fixture(scope="module")
def home(prepared_shop, copy_of):
    """In this folder it has the shop, and the task `shop-spend`."""
    return copy_of(prepared_shop)
