import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.*;
import java.util.jar.*;
import javax.tools.*;

/**
 * Usage: GridcheckBuild SOURCE JAR FLAG...
 *
 * <p>Compiles one source into a runnable jar. No class name ever becomes a file name, so packages,
 * a public class of any name, and Korean names in any locale all work. This is Java 8.
 */
public class GridcheckBuild {
    public static void main(String[] args) throws Exception {
        Map<String, byte[]> classes = compile(args[0], Arrays.asList(args).subList(2, args.length));
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().put(Attributes.Name.MAIN_CLASS, mainClass(classes));
        OutputStream file = Files.newOutputStream(Paths.get(args[1]));
        try (JarOutputStream jar = new JarOutputStream(file, manifest)) {
            for (Map.Entry<String, byte[]> entry : classes.entrySet()) {
                jar.putNextEntry(new JarEntry(entry.getKey().replace('.', '/') + ".class"));
                jar.write(entry.getValue());
            }
        }
    }

    static Map<String, byte[]> compile(String path, List<String> flags) throws IOException {
        String text = new String(Files.readAllBytes(Paths.get(path)), StandardCharsets.UTF_8);
        URI uri = Paths.get(path).toUri();
        JavaFileObject source = new SimpleJavaFileObject(uri, JavaFileObject.Kind.SOURCE) {
            @Override public CharSequence getCharContent(boolean lenient) {
                return text;
            }

            @Override public boolean isNameCompatible(String name, Kind kind) {
                return !name.endsWith("-info");
            }
        };

        Map<String, byte[]> classes = new LinkedHashMap<>();
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        JavaFileManager disk = compiler.getStandardFileManager(null, null, null);
        JavaFileManager memory = new ForwardingJavaFileManager<JavaFileManager>(disk) {
            @Override public JavaFileObject getJavaFileForOutput(
                    Location location, String name, JavaFileObject.Kind kind, FileObject origin) {
                return new SimpleJavaFileObject(URI.create("memory:/class"), kind) {
                    @Override public OutputStream openOutputStream() {
                        return new ByteArrayOutputStream() {
                            @Override public void close() {
                                classes.put(name, toByteArray());
                            }
                        };
                    }
                };
            }
        };
        List<JavaFileObject> sources = Collections.singletonList(source);
        if (!compiler.getTask(null, memory, null, flags, null, sources).call()) System.exit(1);
        return classes;
    }

    /** Of the classes with a main method: Main, as on the judge, or else the public one. */
    static String mainClass(Map<String, byte[]> classes) throws ClassNotFoundException {
        ClassLoader loader = new GridcheckHost.Loader(classes);
        String best = null;
        int bestRank = -1;
        for (String name : classes.keySet()) {
            Class<?> type = loader.loadClass(name);
            for (Method method : type.getDeclaredMethods()) {
                int rank = (method.getParameterCount() == 1 && Modifier.isStatic(method.getModifiers()) ? 4 : 0)
                        + (type.getSimpleName().equals("Main") ? 2 : 0)
                        + (Modifier.isPublic(type.getModifiers()) ? 1 : 0);
                if (method.getName().equals("main") && rank > bestRank) {
                    best = name;
                    bestRank = rank;
                }
            }
        }
        if (best == null) {
            System.err.println("error: no class has `public static void main(String[] args)`");
            System.exit(1);
        }
        return best;
    }
}
