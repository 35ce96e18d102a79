"""A solution of Baekjoon 23288 with one mistake in it. `gridcheck check` finds and names it."""

STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]
rows, cols, moves = map(int, input().split())
cells = {(r, c): int(word) for r in range(rows) for c, word in enumerate(input().split())}


def ahead(cell: tuple[int, int], way: int) -> tuple[int, int]:
    return cell[0] + STEPS[way][0], cell[1] + STEPS[way][1]


scores: dict[tuple[int, int], int] = {}
for first, value in cells.items():
    if first not in scores:
        region, scores[first] = [first], 0
        for cell in region:
            for neighbour in (ahead(cell, way) for way in range(4)):
                if neighbour not in scores and cells.get(neighbour) == value:
                    scores[neighbour] = 0
                    region.append(neighbour)
        scores.update(dict.fromkeys(region, value * len(region)))

place, heading, total = (0, 0), 0, 0
bottom, sides = 6, [3, 5, 4, 2]
for _ in range(moves):
    way = heading if ahead(place, heading) in cells else heading ^ 2
    place = ahead(place, way)
    sides[way ^ 2], sides[way], bottom = bottom, 7 - bottom, sides[way]
    total += scores[place]
    heading = (heading + (bottom > cells[place]) - (bottom < cells[place])) % 4
print(total)
