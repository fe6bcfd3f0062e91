import pytest
from browser_tools import launched, opener


@pytest.fixture(scope="module")
def browser():
    yield from launched()


@pytest.fixture
def opened(browser, tmp_path):
    yield from opener(browser, tmp_path)
