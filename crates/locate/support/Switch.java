
final class GridcheckSwitch {
    static final int EDIT = number();
    private static final long NANOSECONDS = number() * 1000000L;
    private static long calls, started;

    private static int number() {
        try {
            int number = 0;
            for (int digit; (digit = java.lang.System.in.read()) >= '0'; ) number = 10 * number + digit - '0';
            return number;
        } catch (java.io.IOException cause) {
            throw new java.lang.Error(cause);
        }
    }

    /** Initializes this class before the program reads anything. */
    static void read() {}

    static boolean idle(int first, int last) {
        // The clock starts late, so that a busy machine cannot fail a short run.
        if ((++calls & 0x3fff) == 0) {
            long now = java.lang.System.nanoTime();
            if (started == 0) started = now;
            if (now - started > NANOSECONDS) throw new java.lang.Error();
        }
        return EDIT < first || EDIT > last;
    }

    static void use(java.lang.Object value) {}
}
