import java.io.*;
import java.nio.ByteBuffer;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Admits a class to the warm host only if its constant pool names nothing that could reach the real
 * streams, or leave state in the JVM for the next case. This is Java 8.
 */
class GridcheckScreen {
    private static final Pattern CLASSES = Pattern.compile(
            "\\[+[A-Z].*|java/("
            + "lang/(?!(Runtime|ClassLoader|ThreadGroup|SecurityManager|StackWalker)$|Process)[\\w$]+"
            + "|util/(?!Locale|TimeZone|Timer)[\\w$]+"
            + "|io/(?!File|RandomAccessFile|Console)\\w+"
            + "|(lang/invoke|lang/runtime|util/function|util/stream|util/regex|math|nio/charset)/[\\w$]+"
            + "|awt/Point)");
    private static final Pattern MEMBERS = Pattern.compile(
            "java/lang/System\\.(in|out|err|setIn|setOut|setErr|exit|arraycopy|lineSeparator"
            + "|currentTimeMillis|nanoTime|getProperty|getenv)"
            + "|java/lang/Thread\\.(<init>|start|run|join|setPriority)"
            + "|(?!java/lang/(System|Thread)\\.).*");
    private static final int TEXT = 1, LONG = 5, DOUBLE = 6, CLASS = 7, FIELD = 9, METHOD = 10;
    /** The length of a constant, by its tag. */
    private static final int[] LENGTH = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

    private final ByteBuffer file;
    /** Where each constant's tag is, or 0 for the unused slot after a long or a double. */
    private final int[] starts;
    private final int poolEnd;

    GridcheckScreen(byte[] bytes) {
        file = ByteBuffer.wrap(bytes);
        starts = new int[file.getChar(8)];
        int at = 10;
        for (int index = 1; index < starts.length; index++) {
            int tag = bytes[at];
            starts[index] = at;
            at += tag == TEXT ? 3 + file.getChar(at + 1) : 1 + LENGTH[tag];
            if (tag == LONG || tag == DOUBLE) index++;
        }
        poolEnd = at;
    }

    /** The class with System.exit redirected to the host. Throws if it cannot be admitted. */
    byte[] admit(Set<String> ownClasses) throws IOException {
        int hostName = starts.length, hostClass = hostName + 1;
        for (int index = 1; index < starts.length; index++) {
            int tag = starts[index] == 0 ? 0 : file.get(starts[index]);
            if (tag == CLASS) {
                String name = text(link(index, 0));
                require(ownClasses.contains(name.replace('/', '.')) || CLASSES.matcher(name).matches(), name);
            } else if (tag == FIELD || tag == METHOD) {
                String name = text(link(link(index, 0), 0)) + "." + text(link(link(index, 1), 0));
                require(MEMBERS.matcher(name).matches(), name);
                if (name.equals("java/lang/System.exit")) file.putChar(starts[index] + 1, (char) hostClass);
            }
        }

        file.putChar(8, (char) (hostClass + 1));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        out.write(file.array(), 0, poolEnd);
        out.writeByte(TEXT);
        out.writeUTF(GridcheckHost.class.getName());
        out.writeByte(CLASS);
        out.writeShort(hostName);
        out.write(file.array(), poolEnd, file.capacity() - poolEnd);
        return bytes.toByteArray();
    }

    /** The first or second constant that a constant refers to. */
    private int link(int index, int which) {
        return file.getChar(starts[index] + 1 + 2 * which);
    }

    private String text(int index) throws IOException {
        InputStream bytes = new ByteArrayInputStream(file.array(), starts[index] + 1, poolEnd);
        return new DataInputStream(bytes).readUTF();
    }

    private static void require(boolean allowed, String name) {
        if (!allowed) throw new UnsupportedOperationException(name);
    }
}
