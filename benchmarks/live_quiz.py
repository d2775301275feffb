"""A quiz in teams, played over HTTP by a host and phones. It works out for itself what the scores must be."""

import asyncio
from fractions import Fraction
from typing import Any, ClassVar

from benchmarks.live_rooms import LiveRoom
from benchmarks.phones import data_of

_RIGHT, _WRONG = 2, 3
_TEAMS = ["Red", "Blue", "Green", "Yellow"]
_QUESTION = {
    "text": "Which of these planets has the shortest year?",
    "choices": ["Venus", "Mercury", "Mars", "Jupiter"],
    "right": [_RIGHT],
    "explanation": "It is the nearest to the Sun, and goes round in 88 days.",
}


class TeamQuiz(LiveRoom):
    """Six seats in seven are right. They are spread evenly over the offer and the four closed cases."""

    ROOT = "/v1/quiz"
    RULES: ClassVar[dict[str, Any]] = {"questions": [_QUESTION] * 20, "teams": _TEAMS}

    async def open(self, seats: int) -> None:
        await super().open(seats)
        self._scores = {phone.number: 0 for phone in self.phones}

    async def open_prompt(self) -> None:
        """Asks the next question, or calls the banker."""
        await self._move(self._view["actions"][0])
        await asyncio.gather(*(phone.reaches(self._prompt) for phone in self.phones))

    async def answer(self) -> None:
        if self._view["phase"] == "answer":
            answers = [
                phone.answer("answer", self._prompt, choice=_RIGHT if _is_right(phone.number) else _WRONG)
                for phone in self.phones
            ]
        else:
            cases = {phone: _case_of(phone.number) for phone in self.phones if _is_right(phone.number)}
            answers = [
                phone.answer("decision", self._prompt, deal=case is None, case=case)
                for phone, case in cases.items()
            ]
        await asyncio.gather(*answers)
        await asyncio.gather(*(phone.counts(len(answers)) for phone in self.phones))

    def check(self) -> None:
        """Call it once after each settle."""
        seats = [data_of(phone.seat) for phone in self.phones]
        if self._view["phase"] == "ask":
            worth = {case["number"]: case["amount"] for case in self._view["cases"]}
            worth[None] = self._view["last_round"]["offer"]
            for number in filter(_is_right, self._scores):
                self._scores[number] += worth[_case_of(number)]
        self._require_scores(seats, self._scores)
        asked = self._view["question"]["number"]
        if any(seat["correct"] != asked * _is_right(seat["number"]) for seat in seats):
            raise RuntimeError(f"A phone does not have its mark for question {asked}.")
        for team in data_of(self.phones[-1].state)["teams"]:
            scores = list(self._scores.values())[team["number"] - 1 :: len(_TEAMS)]
            if scores and team["score"] != float(round(Fraction(sum(scores), len(scores)), 2)):
                raise RuntimeError(f"This is not the mean of the team's scores: {team}.")


def _is_right(seat: int) -> bool:
    return seat % 7 != 0


def _case_of(seat: int) -> int | None:
    return seat % 5 or None
