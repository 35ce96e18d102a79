/* Fills fresh memory of the heap with GRIDCHECK_FILL, and in C++ also a margin around each block. */
#ifdef __linux__
extern int gridcheck_mallopt(int, int) __asm__("mallopt") __attribute__((weak));

__attribute__((constructor(101))) static void gridcheck_perturb(void) {
    const int m_perturb = -6;
    if (gridcheck_mallopt) gridcheck_mallopt(m_perturb, GRIDCHECK_FILL ^ 0xff);
}
#endif

#ifdef __cplusplus
#define GRIDCHECK_MARGIN 64

void *operator new(__SIZE_TYPE__ size) {
    char *block = (char *)__builtin_malloc(size + 2 * GRIDCHECK_MARGIN);
    if (!block) __builtin_abort();
    __builtin_memset(block, GRIDCHECK_FILL, size + 2 * GRIDCHECK_MARGIN);
    return block + GRIDCHECK_MARGIN;
}

void operator delete(void *start) noexcept {
    if (start) __builtin_free((char *)start - GRIDCHECK_MARGIN);
}
#endif
