
final class GridcheckProbe extends java.lang.Thread {
    private static final java.io.PrintStream ERRORS = java.lang.System.err;
    private static volatile int current;

    static {
        java.lang.Thread sampler = new GridcheckProbe();
        sampler.setDaemon(true);
        sampler.start();
    }

    static boolean at(int number) {
        current = number;
        return true;
    }

    @java.lang.Override public void run() {
        while (true) {
            java.util.concurrent.locks.LockSupport.parkNanos(10000000L);
            ERRORS.print("\036" + current + "\037");
            ERRORS.flush();
        }
    }
}
