"""Gathers a benchmark's figures into the Markdown table that it has in docs/performance.md."""

import statistics
from collections import defaultdict
from collections.abc import Mapping, Sequence

TODAY, OTHER_COMMIT = "today", "the other commit"


class Report:
    """Rows and columns keep the order in which they are first named."""

    def __init__(self) -> None:
        self._rows: defaultdict[str, dict[str, str]] = defaultdict(dict)

    def add(self, row: str, column: str, cell: str) -> None:
        self._rows[row][column] = cell

    def add_median(self, row: str, column: str, samples: Sequence[float], unit: str = "") -> None:
        self.add(row, column, _summary(samples, unit))

    def add_ratio(self, row: str, column: str, above: Sequence[float], below: Sequence[float]) -> None:
        """The median of each round's own ratio, which a machine's slow minutes disturb least."""
        ratios = [top / bottom for top, bottom in zip(above, below, strict=True)]
        self.add(row, column, _summary(ratios, decimals=2))

    def add_commits(
        self, row: str, column: str, samples: Mapping[str, Sequence[float]], unit: str = ""
    ) -> None:
        """Today's figure, and then its ratio to the other commit's, if there is one."""
        self.add_median(row, column, samples[TODAY], unit)
        if OTHER_COMMIT in samples:
            note(f"The other commit ({row}; {column}): {_summary(samples[OTHER_COMMIT], unit)}")
            self.add_ratio(f"{row}, to the other commit", column, samples[TODAY], samples[OTHER_COMMIT])

    def table(self) -> str:
        if not self._rows:
            return ""
        columns = list(dict.fromkeys(column for cells in self._rows.values() for column in cells))
        rows = [[row, *(cells.get(column, "") for column in columns)] for row, cells in self._rows.items()]
        heading, *body = (f"| {' | '.join(cells)} |" for cells in (["figure", *columns], *rows))
        return "\n".join([heading, "|---" * (1 + len(columns)) + "|", *body])


def note(text: str) -> None:
    """For what helps to judge a run, but goes in no table."""
    print(f"  {text}", flush=True)


def _summary(samples: Sequence[float], unit: str = "", decimals: int = 0) -> str:
    median, lowest, highest = (f"{pick(samples):,.{decimals}f}" for pick in (statistics.median, min, max))
    return f"{median} {unit}".rstrip() + f" ({lowest} to {highest})"
