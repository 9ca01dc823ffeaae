"""How a peer's time is taken."""

import time
from collections.abc import Callable
from typing import Any


def fastest(action: Callable[[], Any], budget: float = 1) -> tuple[float, Any]:
    """Minimum CPU seconds of 3 to 200 runs (fewer when far over `budget`), and a result."""
    times: list[float] = []
    while len(times) < 200 and sum(times) < (budget * 3 if len(times) < 3 else budget / 4):
        start = time.process_time()
        result = action()
        times.append(time.process_time() - start)
    return min(times), result
