package cowjudge.host;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/** The methods that a solution's classes call in place of the library's methods of these names. */
public final class StandIns {
    static final List<String> REPLACED =
            Arrays.asList(
                    "java.lang.System.exit(I)V",
                    "java.lang.System.nanoTime()J",
                    "java.lang.System.currentTimeMillis()J",
                    "java.lang.IO.readln()Ljava/lang/String;");

    public static void exit(int status) {
        throw Game.current.giveUp(Game.ENDS);
    }

    public static long nanoTime() {
        Game.current.countClockReading();
        return System.nanoTime();
    }

    public static long currentTimeMillis() {
        Game.current.countClockReading();
        return System.currentTimeMillis();
    }

    /** The real one would keep its reader, and so the first game's input, for all games. */
    public static String readln() throws IOException {
        return Game.current.lineReader().readLine();
    }
}
