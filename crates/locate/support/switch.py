def _gridcheck_run() -> None:
    import os
    import signal

    length, milliseconds = map(int, os.read(0, 16).split())
    code = os.read(0, length)
    signal.setitimer(signal.ITIMER_PROF, milliseconds / 1000)
    try:
        exec(compile(code, __file__, "exec", dont_inherit=True), globals())
    except Exception:
        # Nobody reads the traceback, which would cost more than the run.
        os._exit(1)


_gridcheck_run()
