/* What a copy with wider integers needs. It includes little, which could clash with the program's names. */
typedef long long gridcheck_int;
typedef __int128 gridcheck_long;

static const char *gridcheck_digits(const char *format, gridcheck_long value) {
    static char texts[32][96];
    static unsigned turn;
    char *text = texts[turn++ % 32], *start = text + 95;
    unsigned __int128 rest = value < 0 ? -(unsigned __int128)value : (unsigned __int128)value;
    if (value == (long long)value) {
        if (__builtin_snprintf(text, 96, format, (long long)value) >= 96) __builtin_abort();
        return text;
    }
    for (*start = 0; rest; rest /= 10) *--start = (char)('0' + rest % 10);
    if (value < 0) *--start = '-';
    return start;
}

/* scanf reads each integer into a slot, from which it is stored in its variable, of whatever size. */
#define GRIDCHECK_UNREAD (-0x7ffffffffffffff1LL)
#define GRIDCHECK_SLOT(target) gridcheck_slot(target, sizeof *(target))
static struct { void *target; unsigned long size; long long value; } gridcheck_slots[64];
static int gridcheck_used;

static long long *gridcheck_slot(void *target, unsigned long size) {
    gridcheck_slots[gridcheck_used].target = target;
    gridcheck_slots[gridcheck_used].size = size;
    gridcheck_slots[gridcheck_used].value = GRIDCHECK_UNREAD;
    return &gridcheck_slots[gridcheck_used++].value;
}

static int gridcheck_stored(int count) {
    while (gridcheck_used > 0) {
        gridcheck_long value = gridcheck_slots[--gridcheck_used].value;
        if (value != GRIDCHECK_UNREAD)
            __builtin_memcpy(gridcheck_slots[gridcheck_used].target, &value, gridcheck_slots[gridcheck_used].size);
    }
    return count;
}

#ifndef __cplusplus
/* C cannot tell what the elements are, and only these two bytes mean the same at every width. */
static void *gridcheck_memset(void *start, int byte, unsigned long long size) {
    if ((char)byte != 0 && (signed char)byte != -1) __builtin_abort();
    return __builtin_memset(start, byte, size);
}
#else
#include <iosfwd>
#include <limits>
#include <type_traits>

template <class T> struct gridcheck_narrow { typedef T type; };
template <> struct gridcheck_narrow<gridcheck_int> { typedef int type; };
template <> struct gridcheck_narrow<gridcheck_long> { typedef long long type; };

/* Gives each element the value that it has in the source, such as 0x3f3f3f3f. */
template <class T> void *gridcheck_memset(T *start, int byte, unsigned long long size) {
    typedef typename std::remove_all_extents<T>::type Element;
    if ((char)byte == 0 || (signed char)byte == -1) return __builtin_memset((void *)start, byte, size);
    if (!std::is_arithmetic<Element>::value && !std::is_same<Element, gridcheck_long>::value) __builtin_abort();
    __builtin_memset((void *)start, byte, size);
    const unsigned long half = sizeof(typename gridcheck_narrow<Element>::type);
    for (unsigned long long at = 0; half < sizeof(Element) && at < size; at += sizeof(Element))
        __builtin_memset((char *)start + at + half, (signed char)byte < 0 ? -1 : 0, half);
    return start;
}

namespace std {
template <class T> struct gridcheck_limits : numeric_limits<typename gridcheck_narrow<T>::type> {};

template <class A, class B>
using gridcheck_mixed = typename enable_if<!is_same<A, B>::value && is_integral<A>::value && is_integral<B>::value,
                                           common_type<A, B>>::type::type;
template <class A, class B> constexpr gridcheck_mixed<A, B> max(A a, B b) { return a < b ? b : a; }
template <class A, class B> constexpr gridcheck_mixed<A, B> min(A a, B b) { return b < a ? b : a; }

template <class T, class Result> using gridcheck_if_long = typename enable_if<is_same<T, gridcheck_long>::value, Result>::type;
template <class T, class Text = string> gridcheck_if_long<T, Text> to_string(T value) { return gridcheck_digits("%lld", value); }

template <class C, class T> gridcheck_if_long<T, basic_ostream<C> &> operator<<(basic_ostream<C> &out, T value) {
    return value == (long long)value ? out << (long long)value : out << gridcheck_digits("%lld", value);
}

template <class C, class T> gridcheck_if_long<T, basic_istream<C> &> operator>>(basic_istream<C> &in, T &value) {
    long long read = GRIDCHECK_UNREAD;
    in >> read;
    if (read != GRIDCHECK_UNREAD) value = read;
    return in;
}
}
#endif
