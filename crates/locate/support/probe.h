/* No header is included, since it could clash with the program's own names. */
#define GRIDCHECK_TEXT(it) #it
#define GRIDCHECK_SYMBOL(prefix, name) __asm__(GRIDCHECK_TEXT(prefix) name)
extern int gridcheck_print(int, const char *, ...) GRIDCHECK_SYMBOL(__USER_LABEL_PREFIX__, "dprintf");

static int gridcheck_probe(int number) {
    static unsigned long counts[PROBES];
    unsigned long count = counts[number]++;
    if (!(count & (count + 1))) gridcheck_print(1, "\036%d\037", number);
    return 1;
}
