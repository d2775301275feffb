"""Nothing that a player or a watcher can read tells of a key, a later question or a closed case.

Twins are played with the same moves. They differ only in their secrets, so until a secret is due, whatever
can be read of one must equal what can be read of the other.
"""

import io
import random
import re
from zipfile import ZipFile

import pytest

from tests.server.test_openapi import SAVED
from tests.support.playing import Player, watching
from tests.support.quizzes import QUIZ
from tests.support.rooms import Host, bearer

ROUNDS = 3
# Ids, codes, times and hashes differ between any two rooms.
INCIDENTAL = re.compile(r'\b[0-9a-f]{32,64}\b|\d{4}-\d\d-\d\dT[\d:.]+Z|"code":"\w{6}"')


def questions_of(seed):
    """Each secret has a word of its own: `ask2` in the second question, and `key2` in its key."""
    chance = random.Random(seed)

    def question(number):
        shared = {"text": f"ask{number}", "explanation": f"key{number}"}
        if number % 2 == seed % 2:
            return {**shared, "answers": [f"key{number}"]}
        return {
            **shared,
            "choices": [f"ask{number}{letter}" for letter in "abc"],
            "right": [chance.randint(1, 3)],
        }

    return [question(number) for number in range(1, ROUNDS + 1)]


def twin_of(questions, first):
    """From that question on, the keys are others. So are the questions after it."""

    def altered(number, question):
        key = {"right": [question["right"][0] % 3 + 1]} if "right" in question else {"answers": ["another"]}
        return {**question, **key, "explanation": "other", **({"text": "other"} if number > first else {})}

    return [altered(number, each) if number >= first else each for number, each in enumerate(questions, 1)]


def readings(http, root, path, tokens):
    """The answer of every GET under that game or room, which is no stream, for each token and for none."""
    routes = [each for each, item in SAVED["paths"].items() if "get" in item]
    parts = [each.removeprefix(root) for each in routes if each.startswith(root) and "stream" not in each]
    assert {"", "/transcript"} < set(parts)
    return {
        (part, reader): http.get(path + part, headers=token and bearer(token))
        for part in parts
        for reader, token in enumerate([None, *tokens])
    }


def text_of(answer):
    if not answer.content.startswith(b"PK"):
        return answer.text
    with ZipFile(io.BytesIO(answer.content)) as archive:
        return "".join(archive.read(name).decode() for name in archive.namelist() if "worksheets/" in name)


def comparable(answers):
    """A workbook writes its times as numbers, so it is only searched for the secrets' words."""
    return {key: INCIDENTAL.sub("", answer.text) for key, answer in answers.items() if ".xlsx" not in key[0]}


def assert_no_secret(texts, *, asked, marked):
    found = {(word, int(number)) for text in texts for word, number in re.findall(r"\b(ask|key)(\d)", text)}
    assert not {(word, number) for word, number in found if number > (asked if word == "ask" else marked)}
    assert not asked or ("ask", asked) in found


def an_answer(chance, question):
    """It may be right, but is never one of the secrets' words."""
    if "choices" in question:
        return {"choice": chance.randint(1, 3)}
    return {"text": chance.choice([question["answers"][0].upper(), "wrong"])}


def attempts(send):
    """Refused answers, whose errors must not depend on the key."""
    return [send("answer", **fields).text for fields in ({"choice": 6}, {}, {"choice": 1, "text": "x"})]


@pytest.mark.parametrize("seed", range(2 * ROUNDS))
def test_a_room_shows_nothing_of_a_key_until_its_question_is_marked(http, seed):
    chance, questions, last = random.Random(seed), questions_of(seed), seed % ROUNDS + 1
    hosts = [
        Host(http, QUIZ, questions=each, seed="twins", private=seed >= ROUNDS)
        for each in (questions, twin_of(questions, last))
    ]
    seats = [[host.join(name) for name in ("Ann", "Bo")] for host in hosts]

    def look(*, asked, marked):
        first, second = (
            readings(http, f"{QUIZ}/rooms/{{id}}", host.path, [seat.token for seat in own])
            for host, own in zip(hosts, seats, strict=True)
        )
        assert comparable(first) == comparable(second)
        assert hosts[0].room["question"] == hosts[1].room["question"]  # The host's screen is the projector.
        assert_no_secret(map(text_of, first.values()), asked=asked, marked=marked)

    for number, question in enumerate(questions[:last], 1):
        for host in hosts:
            host.move("ask")
        for twins in zip(*seats, strict=True):
            answer = an_answer(chance, question)
            assert twins[0].answer("answer", **answer) == twins[1].answer("answer", **answer)
            assert attempts(twins[0].send) == attempts(twins[1].send)
        look(asked=number, marked=number - 1)
        for host in hosts if number < last else ():
            if host.settle()["phase"] == "offer":
                host.move("offer")
                host.settle()
    for host in hosts:
        host.move("close")
    look(asked=last, marked=last - 1)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("homework", [False, True])
def test_a_game_shows_no_later_question_and_homework_no_key_at_all(http, seed, homework):
    chance, questions = random.Random(seed), questions_of(seed)
    host = Host(http, QUIZ, questions=questions, mode="apart")
    player = host.join("Ann").start_game() if homework else Player(http, QUIZ, questions=questions)

    def look(*, asked, marked):
        answers = [
            *readings(http, f"{QUIZ}/games/{{id}}", player.path, [player.token]).values(),
            *readings(http, f"{QUIZ}/rooms/{{id}}", host.path, [player.token]).values(),
        ]
        assert_no_secret(map(text_of, answers), asked=asked, marked=0 if homework else marked)
        if asked:
            assert bool(player.game["question"]["right"] or player.game["question"]["answers"]) == (
                asked == marked and not homework
            )

    look(asked=0, marked=0)
    for number, question in enumerate(questions, 1):
        player.move("ask")
        assert_no_secret([str(player.game), *attempts(player.send)], asked=number, marked=number - 1)
        look(asked=number, marked=number - 1)
        if player.move("answer", **an_answer(chance, question))["phase"] == "offer":
            player.move("offer")
            player.move("decision", deal=True)
        look(asked=number, marked=number)


def test_closed_cases_show_nowhere(http):
    """These two seeds open the same two cases, and fill the others differently."""
    prizes, seen, boards = [1, 2, 3, 4], [], []
    for seed in ("a0", "a4"):
        player = Player(http, QUIZ, questions=questions_of(0)[:1], prizes=prizes, banker="average", seed=seed)
        player.move("ask")
        player.move("answer", choice=questions_of(0)[0]["right"][0])
        player.move("offer")
        seen.append(comparable(readings(http, f"{QUIZ}/games/{{id}}", player.path, [])))
        boards.append(player.move("decision", deal=True)["cases"])
    assert (seen[0] == seen[1], boards[0] == boards[1]) == (True, False)


@pytest.mark.parametrize("private", [False, True])
def test_only_the_host_learns_what_another_seat_answered(http, private):
    """Bo is wrong in both rooms, and Ann is wrong with the choice that Bo did not take."""
    seen, question = [], {"text": "Which?", "choices": ["a", "b", "c"], "right": [1]}
    for choices in ((2, 3), (3, 2)):
        host = Host(http, QUIZ, questions=[question], seed="twins", private=private)
        ann, bo, cy = map(host.join, ("Ann", "Bo", "Cy"))
        host.move("ask")
        for seat, choice in zip((ann, bo), choices, strict=True):
            seat.answer("answer", choice=choice)
        host.settle()
        answers = readings(http, f"{QUIZ}/rooms/{{id}}", host.path, [cy.token])
        seen.append(comparable(answers))
        # With the tally known, a digest could be matched to who chose what.
        assert not any(re.search(r'"answers_digest":"', answer.text) for answer in answers.values())
    assert seen[0] == seen[1]


def test_streams_tell_no_more_than_views_do(sqlite_server):
    http, questions = sqlite_server.http, questions_of(1)
    host = Host(http, QUIZ, questions=questions)
    seat, homework = (
        host.join("Ann"),
        Host(http, QUIZ, questions=questions, mode="apart").join("Bo").start_game(),
    )
    with watching(http, host.path) as room, seat.watch() as phone, watching(http, homework.path, 0) as game:
        host.move("ask")
        version = seat.answer("answer", text="KEY1")["version"]
        homework.move("ask")
        homework.move("answer", text="KEY1")
        for messages, until in ((room, version), (phone, version), (game, 2)):
            heard = []
            for event, id, data in messages:
                heard.append(str(data))
                if event == "state" and int(id) >= until:
                    break
            assert_no_secret(heard, asked=1, marked=0)
            assert messages is game or "'right': True" not in "".join(heard)
