import java.io.*;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.*;
import java.util.jar.*;

/**
 * Usage: GridcheckHost JAR INPUT OUTPUT MAX_OUTPUT_BYTES MAX_MEMORY_BYTES
 *
 * <p>Keeps a JVM up, and runs the jar once for each byte on standard input. It answers 'y' when it
 * is ready and after a clean run, and 'n' after any other. Where it cannot follow the program it
 * ends. Each run has its own class loader, so no static field survives. This is Java 8.
 */
public class GridcheckHost {
    private static final long STACK_BYTES = 64L << 20;
    private static volatile Run current;

    public static void main(String[] args) throws Exception {
        Map<String, byte[]> classes = new HashMap<>();
        String mainClass;
        try (JarInputStream jar = new JarInputStream(Files.newInputStream(Paths.get(args[0])))) {
            mainClass = jar.getManifest().getMainAttributes().getValue("Main-Class");
            for (JarEntry entry; (entry = jar.getNextJarEntry()) != null; ) {
                ByteArrayOutputStream bytes = new ByteArrayOutputStream();
                for (int next; (next = jar.read()) >= 0; ) bytes.write(next);
                String name = entry.getName().replaceFirst("\\.class$", "").replace('/', '.');
                classes.put(name, bytes.toByteArray());
            }
        }
        for (Map.Entry<String, byte[]> entry : classes.entrySet()) {
            entry.setValue(new GridcheckScreen(entry.getValue()).admit(classes.keySet()));
        }

        InputStream requests = new FileInputStream(FileDescriptor.in);
        OutputStream replies = new FileOutputStream(FileDescriptor.out);
        replies.write('y');
        Run run = new Run(Integer.parseInt(args[3]));
        while (requests.read() >= 0) {
            current = run;
            boolean clean = run.execute(new Loader(classes), mainClass, Files.readAllBytes(Paths.get(args[1])));
            Files.write(Paths.get(args[2]), run.output.toByteArray());
            replies.write(clean ? 'y' : 'n');
        }
        Runtime.getRuntime().halt(0);
    }

    /** The program's calls of System.exit come here. Nothing that it prints afterwards counts. */
    public static void exit(int status) {
        current.end(status == 0);
        throw new Error("exit");
    }

    static class Loader extends ClassLoader {
        private final Map<String, byte[]> classes;

        Loader(Map<String, byte[]> classes) {
            super(getSystemClassLoader().getParent());
            this.classes = classes;
        }

        @Override protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (name.equals(GridcheckHost.class.getName())) return GridcheckHost.class;
            byte[] bytes = classes.get(name);
            if (bytes == null) throw new ClassNotFoundException(name);
            return defineClass(name, bytes, 0, bytes.length);
        }
    }

    /** The program's threads, and what they print. */
    private static class Run extends ThreadGroup {
        final ByteArrayOutputStream output = new ByteArrayOutputStream();
        private final int maxOutput;
        private boolean ended, clean;

        Run(int maxOutput) {
            super("program");
            this.maxOutput = maxOutput;
        }

        boolean execute(Loader loader, String mainClass, byte[] input) throws Exception {
            output.reset();
            ended = false;
            System.setIn(new BufferedInputStream(new ByteArrayInputStream(input)));
            // Buffered like the real one, and never flushed for the program.
            System.setOut(new PrintStream(new BufferedOutputStream(sink(true)), true, "UTF-8"));
            System.setErr(new PrintStream(sink(false)));
            Method main = loader.loadClass(mainClass).getMethod("main", String[].class);
            main.setAccessible(true);
            Thread thread = new Thread(this, () -> {
                try {
                    main.invoke(null, (Object) new String[0]);
                } catch (ReflectiveOperationException thrown) {
                    end(false);
                }
            }, "main", STACK_BYTES);
            thread.setContextClassLoader(loader);
            thread.start();
            thread.join();
            for (Thread[] left = new Thread[1]; enumerate(left) > 0; left[0].join()) {
                if (left[0].isDaemon()) Runtime.getRuntime().halt(1);
            }
            end(true);
            return clean;
        }

        @Override public void uncaughtException(Thread thread, Throwable thrown) {
            end(false);
        }

        /** The first call decides. */
        synchronized void end(boolean cleanly) {
            if (!ended) clean = cleanly;
            ended = true;
        }

        private synchronized void print(byte[] bytes, int start, int length) {
            if (output.size() + length > maxOutput) Runtime.getRuntime().halt(1);
            if (!ended) output.write(bytes, start, length);
        }

        private OutputStream sink(boolean kept) {
            return new OutputStream() {
                @Override public void write(int single) {
                    write(new byte[] {(byte) single}, 0, 1);
                }

                @Override public void write(byte[] bytes, int start, int length) {
                    if (kept) print(bytes, start, length);
                }
            };
        }
    }
}
