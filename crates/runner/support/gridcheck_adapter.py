"""Usage: python gridcheck_adapter.py STACK_BYTES SOURCE ARGUMENT...

Runs a source on Windows with what it has on a judge: a large stack, /dev/stdin and /dev/stdout,
and a module `resource`, with which programs ask for that stack.
"""

from __future__ import annotations

import _thread
import builtins
import io
import os
import sys
import threading
import types

# Windows' Python refuses a thread of 256 MiB or more.
MAX_STACK = (256 << 20) - (64 << 10)
INPUT = os.path.abspath("../input")
real_open = io.open
real_stack_size = _thread.stack_size


def open_as_on_a_judge(file: object, *arguments: object, **options: object) -> object:
    if file == "/dev/stdin":
        file = INPUT
    elif file in ("/dev/stdout", "/dev/stderr"):
        file = os.dup(1 if file == "/dev/stdout" else 2)
    return real_open(file, *arguments, **options)  # type: ignore[call-overload]


def stack_size(size: int = 0) -> int:
    return real_stack_size(min(size, MAX_STACK))


def resource_module() -> types.ModuleType:
    module = types.ModuleType("resource")
    vars(module).update(
        RLIM_INFINITY=-1,
        RLIMIT_STACK=3,
        getrlimit=lambda _: (-1, -1),
        setrlimit=lambda _, __: None,
    )
    return module


def without_own_frames(frames: types.TracebackType | None) -> types.TracebackType | None:
    kept = []
    while frames:
        if frames.tb_frame.f_globals is not globals():
            kept.append(frames)
        frames = frames.tb_next
    for frame in reversed(kept):
        frame.tb_next, frames = frames, frame
    return frames


def main() -> None:
    stack, sys.argv = int(sys.argv[1]), sys.argv[2:]
    source = sys.argv[0]
    sys.path[0] = os.path.dirname(source)
    program = types.ModuleType("__main__")
    vars(program).update(__file__=source, __builtins__=builtins)
    with real_open(source, "rb") as file:
        text = file.read()
    endings: list[BaseException] = []

    def run() -> None:
        try:
            exec(compile(text, source, "exec", dont_inherit=True), vars(program))
        except BaseException as ending:
            endings.append(ending)

    sys.modules.update(gridcheck_adapter=sys.modules["__main__"], __main__=program)
    sys.modules["resource"] = resource_module()
    vars(builtins)["open"] = vars(io)["open"] = open_as_on_a_judge
    vars(threading)["stack_size"] = vars(_thread)["stack_size"] = stack_size
    stack_size(stack)
    thread = threading.Thread(target=run, name="MainThread")
    thread.start()
    thread.join()
    for ending in endings:
        if isinstance(ending, SystemExit):
            raise ending
        frames = without_own_frames(ending.__traceback__)
        sys.excepthook(type(ending), ending.with_traceback(frames), frames)
        sys.exit(1)


main()
