/* No header is included, since it could clash with the program's own names. */
#define GRIDCHECK_TEXT(it) #it
#define GRIDCHECK_SYMBOL(prefix, name) __asm__(GRIDCHECK_TEXT(prefix) name)
#define GRIDCHECK_NAMED(name) GRIDCHECK_SYMBOL(__USER_LABEL_PREFIX__, name)

static volatile int gridcheck_current = -1;
#define gridcheck_probe(number) (gridcheck_current = number)

/* The program may well have a global that is named `write` or `signal`, and would hide those. */
#ifdef _WIN32
extern int gridcheck_write(int, const void *, unsigned) GRIDCHECK_NAMED("_write");
#else
extern long gridcheck_writev(int, const void *, int) GRIDCHECK_NAMED("writev");
static void gridcheck_write(int file, char *start, unsigned long length) {
    struct { char *start; unsigned long length; } buffer = {start, length};
    gridcheck_writev(file, &buffer, 1);
}
#endif

static void gridcheck_sample(int signal_number) {
    char marker[12];
    int number = gridcheck_current, start = sizeof marker;
    (void)signal_number;
    if (number < 0) return;
    marker[--start] = '\037';
    do marker[--start] = '0' + number % 10; while (number /= 10);
    marker[--start] = '\036';
    gridcheck_write(2, marker + start, sizeof marker - start);
}

#ifdef _WIN32
extern void gridcheck_sleep(unsigned long) GRIDCHECK_NAMED("Sleep");
extern void *gridcheck_thread(void (*)(void *), unsigned, void *) GRIDCHECK_NAMED("_beginthread");

static void gridcheck_sample_on(void *unused) {
    for ((void)unused;; gridcheck_sample(0)) gridcheck_sleep(10);
}

__attribute__((constructor(101))) static void gridcheck_start(void) {
    gridcheck_thread(gridcheck_sample_on, 0, 0);
}
#else
extern void *gridcheck_signal(int, void (*)(int)) GRIDCHECK_NAMED("bsd_signal");
extern int gridcheck_timer(int, const long *, long *) GRIDCHECK_NAMED("setitimer");

__attribute__((constructor(101))) static void gridcheck_start(void) {
    /* SIGPROF and ITIMER_PROF have these numbers on Linux and on macOS. */
    const long every_10_ms[4] = {0, 10000, 0, 10000};
    gridcheck_signal(27, gridcheck_sample);
    gridcheck_timer(2, every_10_ms, 0);
}
#endif
