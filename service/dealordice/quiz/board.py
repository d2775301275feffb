"""The game as plain text, for curl."""

from dealordice.printable import printable_lines
from dealordice.quiz.messages import message, money
from dealordice.quiz.rules import Game, Quiz


def draw_board(game: Game) -> str:
    quiz, sections = game.quiz, []
    if question := quiz.question:
        choices = [f"  {position}. {choice}" for position, choice in enumerate(question.choices, 1)]
        sections.append("\n".join([question.text, *choices]))
    if quiz.marked:
        sections.append(_cases(quiz))
    sections += [f"Winnings: {money(quiz, game.cents)}", message(game)]
    return printable_lines("\n\n".join(sections)) + "\n"


def _cases(quiz: Quiz) -> str:
    worth = quiz.worth()
    cases = [
        f"{case}: {money(quiz, worth[case])}" if case in quiz.opened else f"[{case}]" for case in quiz.cases
    ]
    in_play = [money(quiz, amount) for amount in sorted(worth[c] for c in quiz.cases if c not in quiz.opened)]
    return "  ".join(cases) + (f"\nIn the closed cases: {'; '.join(in_play)}" if in_play else "")
