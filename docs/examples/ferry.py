"""A wrong solution of ferry.md: it never fills the ferry to the limit."""

n, limit = map(int, input().split())
trips, load = 1, 0
for weight in map(int, input().split()):
    if load + weight >= limit:
        trips, load = trips + 1, 0
    load += weight
print(trips)
