"""Arithmetic and wording that the benchmarks share."""

import math
import random
import statistics
import time
from collections.abc import Callable, Sequence


def share(hits: int, total: int) -> str:
    """With its 95% Wilson interval."""
    z, rate = 1.96, hits / total
    centre = (rate + z * z / (2 * total)) / (1 + z * z / total)
    half = z * math.sqrt(rate * (1 - rate) / total + z * z / (4 * total * total)) / (1 + z * z / total)
    return f"{hits:,} of {total:,} = {rate:.1%} ({centre - half:.1%} to {centre + half:.1%})"


def mean(values: Sequence[float], form: str) -> str:
    """With its 95% interval, from resampling."""
    chance = random.Random(0)
    means = [statistics.fmean(chance.choices(values, k=len(values))) for _ in range(2000)]
    low, high = percentile(means, 0.025), percentile(means, 0.975)
    return f"{statistics.fmean(values):{form}} ({low:{form}} to {high:{form}})"


def percentile(values: Sequence[float], fraction: float) -> float:
    return sorted(values)[math.ceil(fraction * len(values)) - 1]


def median_ms(work: Callable[[], object], repeats: int = 5) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times) * 1000
