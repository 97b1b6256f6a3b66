"""Serves a Python solution, by the protocol in this crate's README."""

import __future__

import ast
import gc
import os
import re
import sys
import threading
import time
import traceback
import tracemalloc
from array import array
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from numbers import Real
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any

FILE = "submitted.py"

# A judge imports these and everything in them. Later names hide earlier ones, so the built-in
# `pow` wins, and `Counter` is the class and not its alias in `typing`.
MODULES = (
    "typing string re json io sys time datetime random statistics operator copy array queue "
    "bisect collections functools heapq itertools math builtins"
)

# Python keeps one shared object for each number from -5 to 256. Where every cell does this much
# damage, no cell or need is among them.
HEAVY_DAMAGE = -257

Grid = list[list[int]]
Solve = Callable[[Grid], object]
Load = Callable[[], Solve]

# For each name that a failed statement would have set, why it has no value.
missing: dict[str, str] = {}


def say(kind: str, text: object = "") -> None:
    line = f"@dungeon {kind} {text}".replace("\n", " ")
    os.write(1, f"\n{line}\n".encode(errors="replace"))


def report(error: BaseException) -> None:
    """Says what the solution lacks, or else prints an error with its own last few frames."""
    name = str(error).removeprefix("name '").split("'")[0]
    if isinstance(error, NameError) and name in missing:
        say("lacks", f"it needs `{name}`, but {missing[name]}")
    elif isinstance(error, ModuleNotFoundError):
        say("lacks", error)
    else:
        frames = traceback.extract_tb(error.__traceback__, -4)
        own = [frame for frame in frames if frame.filename == FILE]
        lines = traceback.format_list(own) + traceback.format_exception_only(type(error), error)
        sys.stderr.writelines(lines)
        say("threw")


class CallableModule(ModuleType):
    """Both a module and its function of the same name: `copy.copy(x)` and `copy(x)`."""

    def __getattr__(self, name: str) -> object:
        return getattr(import_module(self.__name__), name)

    def __call__(self, *args: object, **kwargs: object) -> object:
        return getattr(self, self.__name__)(*args, **kwargs)


def prelude() -> dict[str, Any]:
    """The names that a solution may use without importing them."""
    names: dict[str, Any] = {}
    for name in MODULES.split():
        exec(f"from {name} import *", names)  # noqa: S102
    for name in MODULES.split():
        module = import_module(name)
        names[name] = CallableModule(name) if hasattr(module, name) else module
    for name in ("SortedDict", "SortedList", "SortedSet", "sortedcontainers"):
        try:
            module = import_module("sortedcontainers")
            names[name] = getattr(module, name, module)
        except ImportError:
            missing[name] = "sortedcontainers, which a judge supplies, is not installed here"
    # Judges still take Python 2.
    names["maxint"] = vars(sys)["maxint"] = sys.maxsize
    names["xrange"] = range
    return names


def targets(node: ast.AST) -> list[str]:
    """The top-level names that a statement sets, or sets a part of."""
    if isinstance(node, (ast.ClassDef, ast.FunctionDef)):
        return [node.name]
    if isinstance(node, ast.alias):
        return [node.asname or node.name.split(".")[0]]
    if isinstance(node, (ast.Name, ast.Attribute, ast.Subscript)) and type(node.ctx) is ast.Store:
        return re.findall(r"^\w+", ast.unparse(node))
    return [name for child in ast.iter_child_nodes(node) for name in targets(child)]


def compile_file() -> Load:
    """Compiles the user's file a statement at a time, and returns the function that runs it."""
    # Annotations are not evaluated, since they may name what an absent helper defines.
    flags = __future__.annotations.compiler_flag
    statements = {
        statement: compile(ast.Module([statement], []), FILE, "exec", flags)
        for statement in ast.parse(Path(FILE).read_text("utf-8"), FILE).body
    }
    supplied = prelude()

    def load() -> Solve:
        """Runs the file as a new module. A statement that fails does not lose the rest."""
        module = sys.modules["submitted"] = ModuleType("submitted")
        names = vars(module)
        names.update(supplied, __file__=FILE)
        for statement, code in statements.items():
            try:
                exec(code, names)  # noqa: S102
            except BaseException as error:  # noqa: BLE001
                why = f"{FILE}:{statement.lineno} was skipped, since it raised {error!r}"
                say("note", why)
                # No earlier value may stand in for what it would have set.
                for name in targets(statement):
                    names.pop(name, None)
                    missing[name] = why
        solve: Solve = eval("lambda grid: DUNGEON_CALL", names)
        return solve

    return load


def live_bytes() -> int:
    gc.collect()
    return tracemalloc.get_traced_memory()[0]


def collect_early(start: int) -> Callable[[FrameType, str, object], None]:
    """A tracer that collects cyclic garbage before that can raise the peak by much.

    Tracing also puts every frame on the heap, so a recursion's stack is counted.
    """
    limit = start

    def on_call(frame: FrameType, _event: str, _value: object) -> None:
        nonlocal limit
        is_recursive = frame.f_back and frame.f_back.f_code is frame.f_code
        if not is_recursive and tracemalloc.get_traced_memory()[0] > limit:
            alive = live_bytes()
            limit = max(limit, alive + (alive - start) // 20 + 500)

    return on_call


def do_nothing() -> None:
    pass


def trace(load: Load, cells: Grid) -> tuple[int, int, bool]:
    """Loads the file again and calls it, counting every allocation.

    Returns the call's peak, what the loading set aside, and whether the call changed the grid.
    """
    sys.settrace(None)
    tracemalloc.start()
    solve = load()
    loaded = live_bytes() - sys.getsizeof(solve.__globals__)
    # The grid owns its numbers, as at a judge, so overwriting a cell frees one.
    grid = [[cell + 0 for cell in row] for row in cells]
    # Collections need not search what is here already.
    gc.freeze()
    sys.settrace(collect_early(live_bytes()))
    tracemalloc.reset_peak()
    # The peak of a call that does nothing is the harness's own.
    do_nothing()
    before = tracemalloc.get_traced_memory()[1]
    solve(grid)
    peak = tracemalloc.get_traced_memory()[1] - before
    tracemalloc.stop()
    return max(peak, 0), max(loaded, 0), grid != cells


def weigh(load: Load, cells: Grid) -> None:
    """Reports the memory of a call. One has been made already, so its imports are done."""
    peak, loaded, changes_grid = trace(load, cells)
    if changes_grid:
        # Overwriting a shared number frees nothing, so the grid itself may have grown.
        unshared = [[min(cell, HEAVY_DAMAGE) for cell in row] for row in cells]
        peak = min(peak, trace(load, unshared)[0])
    say("memory", f"{peak} {loaded} 0")


def serve() -> None:
    # The one argument is the folder of the user's file.
    sys.path.append(sys.argv.pop())
    # The solution finds its own standard input empty.
    requests = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    load = compile_file()
    solve = load()
    say("ready")
    for kind, *numbers in map(bytes.split, requests):
        if kind == b"grid":
            rows, cols = map(int, numbers)
            cells = [array("i", requests.read(4 * cols)).tolist() for _ in range(rows)]
            continue
        if kind == b"weigh":
            # What Python sets up to trace this code is then not counted.
            sys.settrace(collect_early(0))
        first, calls = map(int, numbers)
        nanos = 0
        answers = ""
        for call in range(calls):
            cells[0][0] = first + call
            grid = [row[:] for row in cells]
            start = time.perf_counter_ns()
            answer = solve(grid)
            nanos += time.perf_counter_ns() - start
            answers += "\t" + (str(answer) if isinstance(answer, Real) else repr(answer))
        if kind == b"weigh":
            weigh(load, cells)
        say("answers", str(nanos) + answers)


sys.setrecursionlimit(100_000)
# The main thread's stack is too small for that on some systems. Windows refuses 256 MiB or more.
threading.stack_size(255 << 20)
failure = ThreadPoolExecutor().submit(serve).exception()
if failure is not None:
    report(failure)
