
final class GridcheckProbe {
    private static final java.io.PrintStream OUTPUT = java.lang.System.out;
    private static final long[] COUNTS = new long[PROBES];

    static {
        // The program may close its standard output.
        java.lang.System.setOut(new java.io.PrintStream(OUTPUT, true) {
            @java.lang.Override public void close() {
                flush();
            }
        });
    }

    static boolean at(int number) {
        long count = COUNTS[number]++;
        if ((count & (count + 1)) == 0) {
            OUTPUT.print("\036" + number + "\037");
            OUTPUT.flush();
        }
        return true;
    }
}
