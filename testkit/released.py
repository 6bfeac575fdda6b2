"""Lists the released public names that this checkout breaks: python -m testkit.released."""

import sys
from collections.abc import Iterator
from pathlib import Path

import griffe

# Each holds one version of the stored format, from 1 on.
RELEASES = ("83d6d74", "9e89d66", "3bfb518")
PACKAGES = ("engine", "render", "bot")


def breaks(root: Path, release: str, package: str) -> Iterator[str]:
    """A constant may change its value. All else must still be there, and take the same calls."""
    old = griffe.load_git(package, ref=release, repo=root, resolve_aliases=True)
    new = griffe.load(package, search_paths=[root], try_relative_path=False, resolve_aliases=True)
    for change in griffe.find_breaking_changes(old, new):
        if change.kind != griffe.BreakageKind.ATTRIBUTE_CHANGED_VALUE:
            yield f"{release}: {change.obj.path}: {change.kind.value}"


def main() -> int:
    root = Path(__file__).parents[1]
    found = [each for release in RELEASES for package in PACKAGES for each in breaks(root, release, package)]
    print("\n".join(found) or "Every released name is kept.")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
