"""Usage: gridcheck_host.py SOURCE INPUT OUTPUT MAX_OUTPUT_BYTES MAX_MEMORY_BYTES

A fork server: it runs the source in a new child for each byte on standard input. It answers
"t" when it is ready, "y" after a clean run, and "n" after any other.

The byte "t" runs the source as a tool, with the arguments in INPUT.arguments and standard error
in OUTPUT.errors. If it exits, the answer is "s" and the status.
"""

import _thread
import atexit
import builtins
import gc
import importlib
import os
import resource
import sys
from types import CodeType, ModuleType

# Imported once for all cases, if the source mentions them. None keeps state on import.
PRELOADED = (
    "bisect collections copy dataclasses decimal enum fractions functools heapq itertools math re"
    " typing"
)
# A process that a case starts would outlive it here.
UNFOLLOWED = frozenset(
    ["os.fork", "os.forkpty", "os.posix_spawn", "os.spawn", "os.system", "subprocess.Popen"]
)
HOST_EXIT_HANDLERS = atexit._ncallbacks()
WRITING = os.O_WRONLY | os.O_CREAT | os.O_TRUNC | os.O_APPEND


def refuse_processes(event: str, _arguments: "tuple[object, ...]") -> None:
    if event in UNFOLLOWED:
        os.kill(os.getpid(), 9)


def redirect(descriptor: int, path: str, flags: int) -> None:
    opened = os.open(path, flags, 0o600)
    os.dup2(opened, descriptor)
    os.close(opened)


def serve(max_memory: int) -> bool:
    """Returns only in a child, and says whether it is a tool."""
    rss_unit = 1 if sys.platform == "darwin" else 1024
    os.write(1, b"t")
    while request := os.read(0, 1):
        child = os.fork()
        if child == 0:
            return request == b"t"
        _, status, usage = os.wait4(child, 0)
        fits = usage.ru_maxrss * rss_unit < max_memory
        if request == b"t" and fits and os.WIFEXITED(status):
            os.write(1, b"s" + bytes([os.WEXITSTATUS(status)]))
        else:
            os.write(1, b"y" if status == 0 and fits else b"n")
    os._exit(0)


def flush_streams() -> None:
    for stream in (sys.stdout, sys.__stdout__, sys.stderr):
        if stream and not stream.closed:
            stream.flush()


def finish(program: ModuleType, status: int) -> None:
    """Does what the program can notice of the interpreter's shutdown, which would take longer than
    most cases. Where that is more than flushing, it returns and leaves it to the real one."""
    if _thread._count() or atexit._ncallbacks() != HOST_EXIT_HANDLERS:
        return
    flush_streams()
    vars(program).clear()
    gc.collect()
    flush_streams()
    os._exit(status)


def run_tool(code: CodeType, program: ModuleType, input_path: str, output_path: str) -> int:
    with open(input_path + ".arguments", "rb") as file:
        sys.argv += map(os.fsdecode, file.read().split(b"\0")[:-1])
    redirect(2, output_path + ".errors", WRITING)
    try:
        exec(code, vars(program))
    except SystemExit as leaving:
        if not isinstance(leaving.code, int):
            raise
        return leaving.code & 0xFF
    except Exception as error:
        # The first frame is the host's.
        frames = error.__traceback__.tb_next if error.__traceback__ else None
        sys.excepthook(type(error), error.with_traceback(frames), frames)
        return 1
    return 0


def main() -> None:
    source, input_path, output_path = sys.argv[1:4]
    max_output, max_memory = map(int, sys.argv[4:6])
    with open(source, encoding="utf-8") as file:
        text = file.read()
    code = compile(text, source, "exec", dont_inherit=True)
    imports = " ".join(line for line in text.splitlines() if "import" in line)
    for name in set(PRELOADED.split()) & set(imports.replace(",", " ").split()):
        importlib.import_module(name)
    program = ModuleType("__main__")
    vars(program).update(__file__=source, __builtins__=builtins)
    sys.argv = [source]
    if hasattr(gc, "freeze"):
        # A collection in the child would otherwise copy every page of the heap.
        gc.freeze()

    is_tool = serve(max_memory)
    redirect(0, input_path, os.O_RDONLY)
    redirect(1, output_path, WRITING)
    resource.setrlimit(resource.RLIMIT_FSIZE, (max_output + 1, max_output + 1))
    if sys.platform == "linux":
        # Twice, to leave room for the untouched stack of a thread.
        resource.setrlimit(resource.RLIMIT_DATA, (2 * max_memory, 2 * max_memory))
    sys.addaudithook(refuse_processes)
    sys.modules["__main__"] = program
    status = 0
    if is_tool:
        status = run_tool(code, program, input_path, output_path)
    else:
        exec(code, vars(program))
    finish(program, status)
    sys.exit(status)


main()
