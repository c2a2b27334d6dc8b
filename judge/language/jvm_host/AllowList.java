package cowjudge.host;

import java.util.ArrayList;
import java.util.List;

/**
 * The parts of the libraries of Java and Kotlin that a solution may use in a shared JVM.
 *
 * <p>Something belongs here only if it touches no file, keeps nothing from one game to the next,
 * starts no thread outside the game, and works the same here as in a fresh JVM. Objects that would
 * break the rule cannot be made, so a method that only takes one, such as a File, is harmless.
 *
 * <p>Each row is a package and then its entries. `Class` means all the members of a class and of
 * those nested in it, and `Class.start` those members whose name and descriptor start that way.
 */
final class AllowList {
    private static final String[] ALLOWED_CLASSES = {
        "java.lang Object Enum Record String StringBuilder StringBuffer CharSequence Math StrictMath",
        "java.lang Boolean Character Number Byte Short Integer Long Float Double Void IO.print",
        "java.lang Appendable AutoCloseable Cloneable Comparable Iterable Runnable",
        "java.lang Throwable Error AssertionError Exception RuntimeException ArithmeticException",
        "java.lang IllegalArgumentException IllegalStateException IndexOutOfBoundsException",
        "java.lang ArrayIndexOutOfBoundsException NullPointerException NumberFormatException",
        "java.lang InterruptedException MatchException UnsupportedOperationException",
        "java.lang System.in System.out System.err System.setIn System.setOut System.setErr",
        "java.lang System.arraycopy System.lineSeparator System.getProperty( System.getenv",
        "java.lang Thread.<init> Thread.start( Thread.run( Thread.join()",
        "java.lang Class.desiredAssertionStatus Class.getName Class.getSimpleName",

        // The compilers use these for lambdas, records, switches and joining strings.
        "java.lang.invoke LambdaMetafactory StringConcatFactory",
        "java.lang.runtime ObjectMethods SwitchBootstraps",

        "java.io InputStream BufferedInputStream DataInputStream ByteArrayInputStream",
        "java.io OutputStream BufferedOutputStream DataOutputStream ByteArrayOutputStream PrintStream",
        "java.io Reader BufferedReader InputStreamReader StringReader StreamTokenizer",
        "java.io Writer BufferedWriter OutputStreamWriter StringWriter PrintWriter",
        "java.io Closeable Flushable Serializable IOException EOFException UncheckedIOException",
        "java.nio.charset Charset StandardCharsets",
        "java.math BigInteger BigDecimal MathContext RoundingMode",

        "java.util Collection List Set Map Queue Deque SortedSet SortedMap NavigableSet NavigableMap",
        "java.util SequencedCollection SequencedSet SequencedMap RandomAccess",
        "java.util AbstractCollection AbstractList AbstractSet AbstractMap",
        "java.util ArrayList LinkedList Vector Stack ArrayDeque PriorityQueue BitSet EnumSet EnumMap",
        "java.util HashSet LinkedHashSet TreeSet HashMap LinkedHashMap TreeMap Hashtable",
        "java.util Iterator ListIterator PrimitiveIterator Enumeration Comparator",
        "java.util Arrays Collections Objects Optional OptionalInt OptionalLong OptionalDouble",
        "java.util IntSummaryStatistics LongSummaryStatistics DoubleSummaryStatistics",
        "java.util Scanner StringTokenizer StringJoiner Locale Random SplittableRandom",
        "java.util InputMismatchException NoSuchElementException",
        "java.util.concurrent ThreadLocalRandom",
        "java.util.stream Stream IntStream LongStream DoubleStream Collector Collectors",

        "kotlin Unit Pair Triple TuplesKt Lazy LazyKt LazyThreadSafetyMode Result ResultKt Function",
        "kotlin UByte UShort UInt ULong UIntArray ULongArray UnsignedKt ExceptionsKt",
        "kotlin KotlinNothingValueException NoWhenBranchMatchedException NotImplementedError",
        "kotlin.io ConsoleKt CloseableKt TextStreamsKt",
    };

    /** All of each of these packages, with the packages below it. */
    private static final String[] ALLOWED_PACKAGES = {
        "java.util.concurrent.atomic", "java.util.function", "java.util.regex",
        "kotlin.collections", "kotlin.comparisons", "kotlin.coroutines", "kotlin.enums",
        "kotlin.internal", "kotlin.jvm.functions", "kotlin.jvm.internal", "kotlin.math",
        "kotlin.random", "kotlin.ranges", "kotlin.sequences", "kotlin.text",
    };

    /** The members of allowed classes that break the rule. */
    private static final String[] REFUSED_IN_CLASSES = {
        // These take the name of a file.
        "java.io PrintStream.<init>(Ljava/lang/String; PrintWriter.<init>(Ljava/lang/String;",
        // These remember something for later games.
        "java.lang String.intern",
        "java.util Locale.setDefault(Ljava/util/Locale$Category;",
    };

    /** The members that break the rule in whichever class inherits them. */
    private static final String[] REFUSED_EVERYWHERE = {
        // These run code in the threads of a pool, which outlive the game.
        "parallel",
        // These depend on how soon an answer arrives, or on how time passes.
        "available()", "ready()", "wait(",
        // This shows the host's own methods.
        "getStackTrace(",
    };

    private static final List<String> ALLOWED = prefixes(ALLOWED_CLASSES);
    private static final List<String> REFUSED = prefixes(REFUSED_IN_CLASSES);

    /** `member` is a name and a descriptor. If it is empty, the question is about the whole class. */
    static boolean allows(String owner, String member) {
        int nested = owner.indexOf('$');
        String outermost = nested < 0 ? owner : owner.substring(0, nested);
        String fullName = outermost + "." + member;
        for (String start : REFUSED_EVERYWHERE) {
            if (member.startsWith(start)) {
                return false;
            }
        }
        for (String name : ALLOWED_PACKAGES) {
            if (owner.startsWith(name + ".")) {
                return true;
            }
        }
        return startsWithAny(fullName, ALLOWED) && !startsWithAny(fullName, REFUSED);
    }

    private static boolean startsWithAny(String fullName, List<String> prefixes) {
        for (String prefix : prefixes) {
            if (fullName.startsWith(prefix)) {
                return true;
            }
        }
        return false;
    }

    /** Turns rows into the starts of full names, such as `java.lang.Math.`. */
    private static List<String> prefixes(String[] rows) {
        List<String> prefixes = new ArrayList<>();
        for (String row : rows) {
            String[] words = row.split(" ");
            for (int index = 1; index < words.length; index++) {
                boolean isWholeClass = !words[index].contains(".");
                prefixes.add(words[0] + "." + words[index] + (isWholeClass ? "." : ""));
            }
        }
        return prefixes;
    }
}
