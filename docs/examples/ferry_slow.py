"""A right solution of ferry.md."""

n, limit = map(int, input().split())
trips: list[list[int]] = []
for weight in map(int, input().split()):
    if not trips or sum(trips[-1]) + weight > limit:
        trips.append([])
    trips[-1].append(weight)
print(len(trips))
