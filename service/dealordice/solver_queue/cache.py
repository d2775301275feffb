"""The solvers' most recently used answers, within a limit on memory. Any thread may use it."""

import hashlib
import pickle
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from typing import Any

# A figure takes about 270 bytes and a whole `us` game has 18, so the largest room's games all fit.
MAX_BYTES = 48 * 2**20
_BYTES_PER_ENTRY = 250  # for its key, and its place in the dictionary


def question_key(solver: Callable[..., Any], arguments: Sequence[object]) -> Hashable:
    """Holds a digest of the arguments, which are many times the size of most answers."""
    return solver, hashlib.blake2b(pickle.dumps(arguments), digest_size=16).digest()


class AnswerCache:
    def __init__(self, max_bytes: int = MAX_BYTES) -> None:
        self._answers: OrderedDict[Hashable, bytes] = OrderedDict()  # pickled, so that their sizes are known
        self._bytes_free = max_bytes
        self._lock = threading.Lock()

    def __getitem__(self, key: Hashable) -> Any:
        with self._lock:
            self._answers.move_to_end(key)
            return pickle.loads(self._answers[key])

    def add(self, key: Hashable, answer: object) -> None:
        pickled = pickle.dumps(answer)
        with self._lock:
            if key not in self._answers:
                self._answers[key] = pickled
                self._bytes_free -= _BYTES_PER_ENTRY + len(pickled)
            while self._bytes_free < 0:
                _, oldest = self._answers.popitem(last=False)
                self._bytes_free += _BYTES_PER_ENTRY + len(oldest)
