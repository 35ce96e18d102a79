// Counts the pairs of equal values. It is right, and quick on all but a few inputs.
#include <cstdio>
#include <unordered_map>

int main() {
    int n, value;
    long long pairs = 0;
    std::unordered_map<int, int> seen;
    scanf("%d", &n);
    while (n--) {
        scanf("%d", &value);
        pairs += seen[value]++;
    }
    printf("%lld\n", pairs);
}
