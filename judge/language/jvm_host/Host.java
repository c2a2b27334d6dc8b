package cowjudge.host;

import java.io.File;
import java.io.IOException;
import java.util.Locale;

/**
 * Plays many games of one solution in one JVM, for `--fast`.
 *
 * <p>Each game gets the solution's classes anew, its own threads and its own three streams. Only
 * the Java library is shared between games, and {@link AllowList} keeps a game to the parts of it
 * that remember nothing. These sources must compile with Java 8 and with every later release.
 *
 * <p>The arguments are those that `java` would get: `-cp FOLDER CLASS` or `-jar FILE`.
 */
public final class Host {
    public static void main(String[] arguments) throws IOException, InterruptedException {
        File location = new File(arguments[1]);
        Solution solution =
                arguments[0].equals("-jar")
                        ? Solution.inJar(location)
                        : Solution.inFolder(location, arguments[2]);
        Judge judge = new Judge();
        Locale locale = Locale.getDefault();
        while (true) {
            judge.awaitNextGame();
            // Besides the streams, this is the one setting of the JVM that a game may change.
            Locale.setDefault(locale);
            new Game(judge, solution).play();
        }
    }
}
