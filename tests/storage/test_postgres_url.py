import itertools
from urllib.parse import quote

import pytest

from dealordice.errors import SetupError
from dealordice.storage.postgres_url import connection_options


@pytest.mark.parametrize(
    ("rest", "says"),
    [
        ("u:hunter@hunter@localhost/games", "Write @ as %40"),
        ("u:hunter/hunter@localhost/games", "/ as %2F"),
        ("u:1234/hunter@localhost/games", "/ as %2F"),
        ("u:hunter%hunter@localhost/games", "Write it as %25"),
        ("u:hunter%ff@localhost/games", "Write it as %25"),
        ("u:hunter/games", "a port that is not a number"),
        ("u:hunter@localhost/games?pgbouncer=true", "'pgbouncer'. Remove it"),
        ("u:hunter@localhost/games?sslmode=require&schema=public", "'schema'. Remove it"),
        ("localhost/games?password=hunter&hunter=2", "a bare & or ="),
    ],
)
def test_the_cause_is_named_and_the_password_is_not(rest, says):
    with pytest.raises(SetupError) as refused:
        connection_options(f"postgresql://{rest}")
    assert says in str(refused.value)
    assert "hunter" not in str(refused.value)


def test_any_password_is_read_whole_or_refused_without_a_trace():
    expected, refusals = {"user": "u", "host": "localhost", "dbname": "games"}, []
    for marks in itertools.product(["", *"@/#?%:&=[, "], repeat=3):
        password = "hunter".join(["", *marks, ""])
        url = "postgresql://u:{}@localhost/games"
        assert connection_options(url.format(quote(password, safe=""))) == expected | {"password": password}
        try:
            assert connection_options(url.format(password)) == expected | {"password": password}
        except SetupError as error:
            refusals.append(str(error))
    assert refusals
    assert not any("hunter" in refusal for refusal in refusals)


@pytest.mark.parametrize(
    ("rest", "name", "value"),
    [
        ("u:a#b?c@localhost/games", "password", "a#b?c"),
        ("localhost:5432/games?user=me@example&password=a@b/c", "password", "a@b/c"),
        ("u:p@one:5432,[::1]:5433/games", "port", "5432,5433"),
        ("/games?host=/run/postgresql", "host", "/run/postgresql"),
    ],
)
def test_what_libpq_reads_rightly_is_accepted(rest, name, value):
    assert connection_options(f"postgresql://{rest}")[name] == value
