def _gridcheck_start() -> object:
    import os

    # The program may close its standard output.
    output = os.dup(1)
    counts: dict[int, int] = {}

    def probe(number: int) -> bool:
        count = counts.get(number, 0)
        counts[number] = count + 1
        if not count & (count + 1):
            os.write(output, b"\x1e%d\x1f" % number)
        return True

    return probe


_gridcheck_probe = _gridcheck_start()
