"""Which prize is in which case. With entered draws, that is learned a case at a time."""

import functools
from collections.abc import Iterable, Sequence

from dealordice.cases.prizes import Prize
from dealordice.cases.terms import Terms
from dealordice.errors import InvalidRequest, PrizeUnavailable
from dealordice.fairness import Seeds
from dealordice.money import format_money

Layout = tuple[int, ...]
"""Each case's place in the terms' prizes, or UNKNOWN."""

UNKNOWN = -1

_shuffle = functools.lru_cache(maxsize=256)(Seeds.shuffle)  # A quiz's board is drawn again for each view.


def draw(terms: Terms, seeds: Seeds, nonce: int) -> Layout:
    size = len(terms.prizes)
    return (UNKNOWN,) * size if seeds.entered else _shuffle(seeds, nonce, size)


def board(layout: Layout, terms: Terms, opened: Iterable[int]) -> list[tuple[Prize, bool]]:
    """Each prize and whether it is in play. Of identical prizes the first goes first, whichever
    was drawn, so that the board says nothing about the shuffle."""
    prizes = terms.prizes
    gone: set[int] = set()
    for case in opened:
        prize = prizes[layout[case - 1]]
        place = prizes.index(prize)
        while place in gone:
            place = prizes.index(prize, place + 1)
        gone.add(place)
    return [(prize, place not in gone) for place, prize in enumerate(prizes)]


def learn(layout: Layout, terms: Terms, case: int, prize: Prize) -> Layout:
    """Record that this case has this prize, unless its prize is known already."""
    if layout[case - 1] != UNKNOWN:
        return layout
    unseen = [place for place in range(len(layout)) if place not in layout]
    return _with(layout, case, _place_of(prize, terms, unseen))


def correct(layout: Layout, terms: Terms, case: int, prize: Prize) -> Layout:
    """Give a known case another prize. If only another case has that prize, the two are exchanged."""
    if prize.amount not in terms.amounts:
        amount = format_money(prize.amount, terms.currency)
        raise PrizeUnavailable(f"{amount} is not on the board. Check what the case has.")
    was = layout[case - 1]
    place = _place_of(
        prize, terms, sorted(range(len(layout)), key=lambda each: (each != was, each in layout))
    )
    return _with(tuple(was if each == place else each for each in layout), case, place)


def forget(layout: Layout, case: int) -> Layout:
    return _with(layout, case, UNKNOWN)


def deduce_last(layout: Layout) -> Layout:
    """Once every case but one is known, that one has the prize that is left."""
    if layout.count(UNKNOWN) != 1:
        return layout
    [left] = set(range(len(layout))) - set(layout)
    return _with(layout, layout.index(UNKNOWN) + 1, left)


def _with(layout: Layout, case: int, place: int) -> Layout:
    return (*layout[: case - 1], place, *layout[case:])


def _place_of(said: Prize, terms: Terms, places: Sequence[int]) -> int:
    """The first of the places that fits. A label is needed only to choose between prizes of one amount.
    Without one, the unlabelled is meant."""
    by_label = {
        terms.prizes[place].label or None: place
        for place in reversed(places)
        if terms.prizes[place].amount == said.amount
    }
    if (label := said.label or None) in by_label:
        return by_label[label]
    amount = format_money(said.amount, terms.currency)
    if not by_label:
        raise PrizeUnavailable(f"{amount} is not among the prizes in play. Check what the case has.")
    if label:
        in_play = ", ".join(f'"{each}"' if each else "one with no label" for each in by_label)
        raise PrizeUnavailable(f'No prize of {amount} in play has the label "{label}". They are: {in_play}.')
    if len(by_label) > 1:
        labels = sorted(filter(None, by_label))
        detail = f"Several prizes of {amount} are in play. Say which: {', '.join(labels)}."
        raise InvalidRequest("/label", detail, "missing", choices=labels)
    return next(iter(by_label.values()))
