import asyncio
from collections import Counter

from dealordice.streams.downloads import PIECE_BYTES, Downloads


async def downloaded(downloads, parts):
    return b"".join([piece async for piece in downloads.pace(parts)])


def test_small_downloads_overlap_their_reads_but_leave_connections_for_moves():
    async def scenario():
        downloads, reading, six_reading, answer = Downloads(), [], asyncio.Event(), asyncio.Event()

        async def small(number):
            reading.append(number)
            if len(reading) == 6:
                six_reading.set()
            await answer.wait()
            yield b"%d" % number

        bodies = asyncio.gather(*(downloaded(downloads, small(number)) for number in range(50)))
        await asyncio.wait_for(six_reading.wait(), 30)
        for _ in range(200):
            await asyncio.sleep(0)
        at_once = len(reading)
        answer.set()
        return at_once, await bodies

    assert asyncio.run(scenario()) == (6, [b"%d" % number for number in range(50)])


def test_a_small_download_does_not_wait_for_a_long_ones_read():
    async def scenario():
        downloads, stalled = Downloads(), asyncio.Event()

        async def long():
            yield bytes(PIECE_BYTES)
            stalled.set()
            await asyncio.Event().wait()

        async def small():
            yield b"small"

        waiting = [asyncio.create_task(downloaded(downloads, long())) for _ in range(10)]
        await stalled.wait()
        body = await asyncio.wait_for(downloaded(downloads, small()), 30)
        return body, any(task.done() for task in waiting)

    assert asyncio.run(scenario()) == (b"small", False)


def test_a_turn_of_the_loop_makes_one_piece_however_many_are_downloading():
    async def scenario():
        downloads, pieces_by_turn, turn = Downloads(), Counter(), 0

        async def long():
            for _ in range(3):
                pieces_by_turn[turn] += 1
                yield bytes(PIECE_BYTES)

        bodies = asyncio.gather(*(downloaded(downloads, long()) for _ in range(50)))
        while not bodies.done():
            turn += 1
            await asyncio.sleep(0)
        return list(pieces_by_turn.values())

    assert asyncio.run(scenario()) == [1] * 150
