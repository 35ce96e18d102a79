def _gridcheck_start() -> object:
    import os
    from time import perf_counter

    tick = 0.01
    due = perf_counter() + tick
    current = -1
    reached: set[int] = set()

    def tell(number: int, ticks: int) -> None:
        os.write(2, b"\x1e%d\x1f" % number * ticks)

    # A thread could not do this, since one call of a library may hold the interpreter for seconds.
    def probe(number: int) -> bool:
        nonlocal current, due
        late = perf_counter() - due
        if late >= 0:
            ticks = int(late / tick) + 1
            due += ticks * tick
            if current >= 0:
                tell(current, ticks)
        # The run may be stopped before this statement ends.
        if number not in reached:
            reached.add(number)
            tell(number, 1)
        current = number
        return True

    return probe


_gridcheck_probe = _gridcheck_start()
