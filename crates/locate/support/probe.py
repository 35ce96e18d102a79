def _gridcheck_start():
    import os

    # The program may close its standard output.
    output, counts = os.dup(1), [0] * PROBES

    def probe(number):
        count = counts[number]
        counts[number] = count + 1
        if not count & (count + 1):
            os.write(output, b"\x1e%d\x1f" % number)
        return True

    return probe


_gridcheck_probe = _gridcheck_start()
