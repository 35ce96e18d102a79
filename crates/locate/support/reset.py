_gridcheck_first: "dict[int, object]" = {}
_gridcheck_edit = int(__import__("os").read(0, 16).split()[0])


def _gridcheck_reset(number: int, value: object) -> object:
    """Keeps a copy of the value at the first call with a number, and gives it back later."""
    import copy

    if number not in _gridcheck_first:
        _gridcheck_first[number] = copy.deepcopy(value)
        return value
    return copy.deepcopy(_gridcheck_first[number])
