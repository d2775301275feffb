import pytest


@pytest.fixture
def http(http_on_each_database):
    return http_on_each_database


@pytest.fixture(params=[0, 1], ids=["same node", "other node"])
def viewer(request, two_nodes):
    return two_nodes[request.param].http
