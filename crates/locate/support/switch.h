/* No header is included, since it could clash with the program's own names. */
#define GRIDCHECK_TEXT(it) #it
#define GRIDCHECK_SYMBOL(prefix, name) __asm__(GRIDCHECK_TEXT(prefix) name)
extern long gridcheck_read(int, const void *, int) GRIDCHECK_SYMBOL(__USER_LABEL_PREFIX__, "readv");

static int gridcheck_edit;
#define gridcheck_idle(first, last) (gridcheck_edit < first || gridcheck_edit > last)

__attribute__((constructor(101))) static void gridcheck_switch(void) {
    char line[16];
    struct { char *start; unsigned long length; } buffer = {line, sizeof line};
    int at;
    gridcheck_read(0, &buffer, 1);
    for (at = 0; at < 7; at++) gridcheck_edit = 10 * gridcheck_edit + line[at] - '0';
}
