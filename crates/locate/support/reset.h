/* The first call with a number keeps a copy of the variable, and each later one puts that back. */
#ifdef __cplusplus
template <class T> auto gridcheck_copy(T &to, T &from, int) -> decltype(void(to = from)) { to = from; }
template <class T> void gridcheck_copy(T &, T &, long) {}
template <class T, decltype(sizeof 0) N> void gridcheck_copy(T (&to)[N], T (&from)[N], int) {
    for (auto at = N; at--;) gridcheck_copy(to[at], from[at], 0);
}
template <class T> struct gridcheck_box { T value; };
template <int Number, class T> auto gridcheck_reset(T &variable, int) -> decltype(void(new gridcheck_box<T>)) {
    static gridcheck_box<T> *first;
    if (first) gridcheck_copy(variable, first->value, 0);
    else gridcheck_copy((first = new gridcheck_box<T>)->value, variable, 0);
}
template <int Number, class T> void gridcheck_reset(T &, long) {}
#define GRIDCHECK_RESET(number, variable) gridcheck_reset<number>(variable, 0)
#else
#define GRIDCHECK_RESET(number, variable) do { \
    static void *gridcheck_first; \
    if (gridcheck_first) __builtin_memcpy((void *)&variable, gridcheck_first, sizeof variable); \
    else __builtin_memcpy(gridcheck_first = __builtin_malloc(sizeof variable), &variable, sizeof variable); \
} while (0)
#endif
