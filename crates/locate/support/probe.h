/* No header is included, since it could clash with the program's own names. */
#define GRIDCHECK_TEXT(it) #it
#define GRIDCHECK_SYMBOL(prefix, name) __asm__(GRIDCHECK_TEXT(prefix) name)
#ifdef _WIN32
/* Windows has no dprintf. */
extern int gridcheck_write(int, const void *, unsigned) GRIDCHECK_SYMBOL(__USER_LABEL_PREFIX__, "_write");
extern int gridcheck_format(char *, const char *, ...) GRIDCHECK_SYMBOL(__USER_LABEL_PREFIX__, "sprintf");
#define gridcheck_print(file, ...) \
    ({ char gridcheck_text[128]; gridcheck_write(file, gridcheck_text, gridcheck_format(gridcheck_text, __VA_ARGS__)); })
#else
extern int gridcheck_print(int, const char *, ...) GRIDCHECK_SYMBOL(__USER_LABEL_PREFIX__, "dprintf");
#endif

static int gridcheck_probe(int number) {
    static unsigned long counts[PROBES];
    unsigned long count = counts[number]++;
    if (!(count & (count + 1))) gridcheck_print(1, "\036%d\037", number);
    return 1;
}
