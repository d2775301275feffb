import pytest

from tests.support.playing import DEAL, DICE, Player, demo_deal, pointers, refusal
from tests.support.sockets import read_until, send_raw

FORM = "application/x-www-form-urlencoded"  # what curl -d sends


@pytest.mark.parametrize(
    ("content", "content_type"),
    [
        (b'{"case":3}', FORM),
        (b'{"case":3}', "multipart/form-data"),
        (b'{"case":3}', None),
        ('{"case":3}'.encode("utf-8-sig"), "text/plain"),
        ('{"case":3}\r\n'.encode("utf-16"), "application/json"),
        ('{"case":3}'.encode("utf-16-be"), "application/json; charset=utf-8"),
        (b'{"case":"3"}', FORM),
        (b'{"case":3.0}', FORM),
        (b'{"case":30e-1, "client_seed":null}', FORM),
    ],
)
def test_a_body_is_read_as_people_send_it(http, content, content_type):
    headers = {"Content-Type": content_type} if content_type else {}
    assert Player(http, DEAL).move("pick", content=content, headers=headers)["held_case"] == 3


@pytest.mark.parametrize("content", [b"", b" \r\n", b"\xef\xbb\xbf", b'{"format": null, "prizes": null}'])
def test_an_empty_body_takes_the_defaults(http, content):
    assert http.post(f"{DEAL}/games", content=content).json()["rules"]["format"] == "ten-case"


def test_names_ignore_case_and_outer_spaces(http):
    rules = Player(http, DEAL, format=" US ", banker="UK-TV ").game["rules"]
    assert (rules["format"], rules["banker"]) == ("us", "uk-tv")


@pytest.mark.parametrize("seed", ["42", 42, 42.0])
def test_a_whole_number_is_a_seed(http, seed):
    assert Player(http, DICE, seed=seed).move("quit")["fairness"]["server_seed"] == "42"


@pytest.mark.parametrize(
    "content",
    [
        b"{",
        b"case=3",
        b"{'case': 3}",
        b'{"case": undefined}',
        b'{"case": NaN}',
        b'{"case": -Infinity}',
        b'{"case":3}{}',
        b'{"case": "\xff"}',
        b"[" * 5000,
        b'{"a":' * 5000,
        b'{"case": 1e9999999999999999999999}',
    ],
    ids=lambda content: repr(content[:24]),
)
def test_what_is_not_json_gets_a_400(http, content):
    assert refusal(Player(http, DEAL).send("pick", content=content)) == (400, "malformed_json")


@pytest.mark.parametrize(
    "number",
    [
        '"undefined"',
        '"NaN"',
        '""',
        '"٣"',
        '"1_0"',
        '"$5"',
        "true",
        "null",
        "[3]",
        "{}",
        "-1",
        "1e999",
        "1e999990",
        '"1e999990"',
        "1e-999990",
        "9" * 5000,
        f'"{"9" * 5000}"',
        str(2**63),
        "3.00000000000000000000000000000000001",
    ],
    ids=lambda number: ascii(number[:24]),
)
def test_a_bad_number_is_named_wherever_it_is_sent(http, number):
    assert pointers(Player(http, DEAL).send("pick", content=f'{{"case": {number}}}')) == ["/case"]
    assert pointers(Player(http, DICE).send("bets", content=f'{{"amount": {number}, "number": 1}}')) == [
        "/amount"
    ]
    assert pointers(http.post(f"{DEAL}/games", content=f'{{"prizes": [1, 2, {number}]}}'))[0].startswith(
        "/prizes/2"
    )
    options = f'{{"banker": "fraction", "rounds": [1], "banker_options": {{"fractions": [{number}]}}}}'
    assert pointers(http.post(f"{DEAL}/games", content=options))[0].startswith("/banker_options")


@pytest.mark.parametrize(
    ("content", "pointer", "says"),
    [
        ('{"formt": "us"}', "/formt", "no such field"),
        ('{"a/b": null}', "/a~1b", "no such field"),
        ('{"title": "a", "title": "a"}', "/title", "more than once"),
        ('{"prizes": [1, 2, {"amount": 1, "amount": 2}]}', "/prizes/2/amount", "more than once"),
        ('{"banker_options": {"a": 1, "a": 2}}', "/banker_options", "more than once"),
        ('{"banker_options": {"a": "\\ud800"}}', "/banker_options", "surrogate"),
        ('{"banker_options": {"a": %s}}' % ("[" * 300 + "]" * 300), "/banker_options", "recursion"),
        ('{"prizes": [1, 2, 0.105]}', "/prizes/2", "two decimals"),
        ('{"title": "a\\u0000b"}', "/title", "U+0000"),
        ('{"player": "a\\u001b[2J"}', "/player", "U+001B"),
        ('{"title": "\\ud800"}', "/title", "U+D800"),
        ('{"\\ud800": 1}', "", "surrogate"),
        ('{"title": "%s"}' % ("é" * 101), "/title", "at most 100"),
        ('{"title": 5}', "/title", "text"),
        ('{"seed": "%s"}' % ("a" * 65), "/seed", "1 to 64"),
        ('{"seed": 1e999990}', "/seed", "1 to 64"),
        ('{"seed": "é"}', "/seed", "ASCII"),
        ('{"seed": "a\\n"}', "/seed", "ASCII"),
        ('{"seed": ""}', "/seed", "1 to 64"),
        ('{"seed": true}', "/seed", "whole number"),
        ('{"swap": 1}', "/swap", "true or false"),
        ("[]", "", "object"),
        ("null", "", "object"),
    ],
    ids=lambda text: ascii(text[:30]),
)
def test_a_bad_field_is_named_with_its_cause(http, content, pointer, says):
    answer = http.post(f"{DEAL}/games", content=content)
    assert pointers(answer) == [pointer]
    assert says in answer.json()["detail"]


def test_any_printable_text_comes_back_as_it_was_sent(http):
    title = "'; DROP TABLE games; %s :id \\ <b>🎲 日本語\u2028"
    assert Player(http, DICE, title=title).read()["title"] == title


def test_a_query_is_checked_like_a_body(http):
    player = demo_deal(http)
    for query in (
        "limit=0",
        "limit=1001",
        "limit=1&limit=2",
        "after=-1",
        f"after={2**63}",
        "after=undefined",
        "limt=5",
    ):
        assert pointers(http.get(f"{player.path}/events?{query}")) == ["/" + query.partition("=")[0]]
    assert pointers(player.get("analysis", wealth="nan")) == ["/wealth"]
    assert pointers(player.get("transcript", format="xml")) == ["/format"]
    assert pointers(http.post(f"{DEAL}/games?format=us")) == ["/format"]


@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_may_be_64_kib_and_no_more(sqlite_server, chunked):
    http = sqlite_server.http

    def send(size):
        body = b"{}".ljust(size)
        return http.post(f"{DICE}/games", content=iter([body[:40_000], body[40_000:]]) if chunked else body)

    assert send(65_536).status_code == 201
    assert refusal(send(65_537)) == (413, "body_too_large")


def test_a_trailing_slash_is_served(http):
    assert http.post(f"{DICE}/games/").status_code == 201
    assert Player(http, DICE).move("quit/")["phase"] == "finished"


def test_a_body_that_is_declared_too_large_is_refused_before_it_is_sent(sqlite_server):
    head = f"POST {DICE}/games HTTP/1.1\r\nHost: test\r\nContent-Length: 1000000000\r\n\r\n"
    with send_raw(sqlite_server, head) as client:
        assert read_until(client, b"body_too_large").startswith(b"HTTP/1.1 413")


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ('{"format": "custom"}', {"pointer": "/prizes", "code": "missing"}),
        ('{"prizes": [1, 2, {}]}', {"pointer": "/prizes/2/amount", "code": "missing"}),
        ('{"colour": 1}', {"pointer": "/colour", "code": "unknown_field"}),
        ('{"swap": true, "swap": true}', {"pointer": "/swap", "code": "repeated"}),
        ('{"swap": "yes"}', {"pointer": "/swap", "code": "wrong_type", "expected": "boolean"}),
        ('{"title": 5}', {"pointer": "/title", "code": "wrong_type", "expected": "string"}),
        (
            '{"rounds": ["x"]}',
            {
                "pointer": "/rounds/0",
                "code": "wrong_type",
                "expected": "integer",
                "minimum": 1,
                "maximum": 100,
            },
        ),
        (
            '{"prizes": [1, 2, -3]}',
            {
                "pointer": "/prizes/2",
                "code": "out_of_range",
                "expected": "number",
                "minimum": 0,
                "maximum": 10**11,
            },
        ),
        ('{"rounds": [1.5]}', {"pointer": "/rounds/0", "code": "too_precise", "decimals": 0}),
        ('{"prizes": [1, 2, 0.001]}', {"pointer": "/prizes/2", "code": "too_precise", "decimals": 2}),
        (f'{{"title": "{"x" * 101}"}}', {"pointer": "/title", "code": "too_long", "maximum": 100}),
        (f'{{"prizes": {[1] * 101}}}', {"pointer": "/prizes", "code": "too_many", "maximum": 100}),
        ('{"prizes": [1, 2]}', {"pointer": "/prizes", "code": "too_few", "minimum": 3}),
        ('{"title": "a\\u001b"}', {"pointer": "/title", "code": "bad_character", "character": "U+001B"}),
        (
            '{"banker": "human", "banker_options": {"a": 1}}',
            {"pointer": "/banker_options", "code": "not_allowed"},
        ),
        (
            '{"banker": "fraction", "banker_options": {"fractions": [1, 1]}}',
            {"pointer": "/banker_options", "code": "too_few", "minimum": 4},
        ),
        (
            '{"banker": "fraction", "banker_options": {"fractions": [1, 1, 1, 1, 1]}}',
            {"pointer": "/banker_options", "code": "too_many", "maximum": 4},
        ),
        ('{"rounds": [5, 4]}', {"pointer": "/rounds", "code": "out_of_range", "maximum": 8}),
        ('{"currency": "euro"}', {"pointer": "/currency", "code": "invalid"}),
    ],
    ids=lambda value: value["code"] if isinstance(value, dict) else "",
)
def test_a_fault_has_a_code_and_all_that_its_sentence_needs(http, content, expected):
    [fault] = http.post(f"{DEAL}/games", content=content).json()["errors"]
    assert fault.pop("detail")
    assert fault == expected


def test_each_of_several_faults_has_its_own_code(http):
    errors = http.post(f"{DEAL}/games", json={"prizes": [1, 2], "colour": 1}).json()["errors"]
    assert [fault["code"] for fault in errors] == ["too_few", "unknown_field"]


def test_an_unknown_name_comes_with_the_choices(http):
    [fault] = http.post(f"{DEAL}/games", json={"banker": "nobody"}).json()["errors"]
    listed = [banker["name"] for banker in http.get(f"{DEAL}/bankers").json()["items"]]
    assert (fault["code"], fault["choices"]) == ("unknown_choice", listed)
