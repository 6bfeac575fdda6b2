"""Check the solver's verdicts against a search that tries every legal move and merges nothing."""

import argparse
from collections import Counter

from engine.variants import VARIANTS
from tests.support.exhaustive import comparisons


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=3000)
    parser.add_argument("--limit", type=int, default=5000, help="positions that one search may visit")
    args = parser.parse_args()
    for variant in VARIANTS.values():
        print(
            f"{variant.name}, called lost:", dict(Counter(comparisons(variant, args.positions, args.limit)))
        )


if __name__ == "__main__":
    main()
