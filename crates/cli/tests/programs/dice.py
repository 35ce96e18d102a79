"""A right solution of 23288. faults.json turns it into wrong ones."""

from functools import lru_cache

WAYS = [1j, 1, -1j, -1]
rows, cols, moves = map(int, input().split())
cells = {r + c * 1j: int(word) for r in range(rows) for c, word in enumerate(input().split())}
sizes = {}


@lru_cache(None)
def size(first):
    if first not in sizes:
        region, members = [first], {first}
        for cell in region:
            for way in WAYS:
                if cell + way not in members and cells.get(cell + way) == cells[first]:
                    members.add(cell + way)
                    region.append(cell + way)
        sizes.update(dict.fromkeys(region, len(region)))
    return sizes[first]


place, heading, total = 0, 0, 0
bottom, sides = 6, [3, 5, 4, 2]
for _ in range(moves):
    if place + WAYS[heading] not in cells:
        heading ^= 2
    place += WAYS[heading]
    sides[heading ^ 2], sides[heading], bottom = bottom, 7 - bottom, sides[heading]
    total += cells[place] * size(place)
    face, value = bottom, cells[place]
    heading = (heading + (face > value) - (face < value)) % 4
print(total)
