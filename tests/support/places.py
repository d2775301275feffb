"""A model of the standings' order, written from the docs and apart from the code."""


def in_order(rows, finished=False):
    """Copies of the rows with their ranks."""

    def is_absent(row):
        return finished and not row["took_part"]

    def is_ranked(row):
        return row["score"] is not None and not is_absent(row)

    scores = [row["score"] for row in rows if is_ranked(row)]
    ranked = [
        {**row, "rank": 1 + sum(score > row["score"] for score in scores) if is_ranked(row) else None}
        for row in rows
    ]
    return sorted(ranked, key=lambda row: (is_absent(row), row["rank"] or len(rows) + 1, row["number"]))


def as_ranked_today(transcript, today):
    """What an earlier release showed, but with no rank for a seat that had taken no part by the finish.

    The first rooms did not say who took part, so for them that comes from `today`, the room's transcript now.
    """
    if "room" not in transcript:
        return transcript
    room, took_part = transcript["room"], {seat["number"]: seat["took_part"] for seat in today["seats"]}
    seats = [{"took_part": took_part[seat["number"]], **seat} for seat in transcript["seats"]]
    answers = [each for event in transcript["events"] for each in event.get("answers", {}).items()]
    swappers = {int(number) for number, answer in answers if "swap" in answer}  # That now counts too.
    seats = [{**seat, "took_part": seat["took_part"] or seat["number"] in swappers} for seat in seats]
    seats = in_order(seats, room["phase"] == "finished")
    leaders = [{name: seat[name] for name in room["leaders"][0]} for seat in seats[:10]]
    return {**transcript, "room": {**room, "leaders": leaders}, "seats": seats}


def with_its_rank(seat, transcript):
    [row] = [row for row in transcript["seats"] if row["number"] == seat["number"]]
    return {
        **seat,
        **{name: row[name] for name in ("rank", "took_part")},
    }
