"""Runs a file that holds `class Solution`, unchanged, under `dungeon check`.

dungeon check -- python3 adapter.py solution.py
"""

import contextlib
import json
import runpy
import sys
from importlib import import_module
from typing import Any

# A judge imports these, and everything in them, before it loads a solution.
MODULES = ("typing", "bisect", "collections", "functools", "heapq", "itertools", "math")


def prelude() -> dict[str, Any]:
    """The names that a solution may use without importing them."""
    names: dict[str, Any] = {"sys": sys}
    for module in map(import_module, MODULES):
        public = {k: v for k, v in vars(module).items() if not k.startswith("_")}
        names |= public | {module.__name__: module}
    del names["pow"]  # That of `math` would hide the built-in one.
    return names


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit("usage: adapter.py SOLUTION.py < GRID.json")
    dungeon = json.load(sys.stdin)
    sys.setrecursionlimit(10_000)
    with contextlib.redirect_stdout(sys.stderr):
        names = runpy.run_path(sys.argv[1], prelude())
        if "Solution" not in names:
            sys.exit(f"{sys.argv[1]} has no class Solution")
        answer = names["Solution"]().calculateMinimumHP(dungeon)
    # Padding with `inf` can make a whole answer a float.
    print(int(answer) if isinstance(answer, float) and answer.is_integer() else answer)


if __name__ == "__main__":
    main()
