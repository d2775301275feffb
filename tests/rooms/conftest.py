import pytest


@pytest.fixture
def http(http_on_each_database):
    return http_on_each_database
