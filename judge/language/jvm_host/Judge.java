package cowjudge.host;

import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;

/**
 * The connection to the judge, over the JVM's real stdin and stdout.
 *
 * <p>A message is one byte for its kind, four for its length, and then its content. The other end
 * is in `judge/grade/fast/jvm_process.rs`.
 */
final class Judge {
    /** No game is running. The judge replies when it wants the next one. */
    private static final int READY = 'R';
    /** The solution printed this. The judge replies with ANSWERS, or with another kind to stop. */
    private static final int STDOUT = 'O';
    private static final int STDERR = 'E';
    /** The game was given up, for the reason in the content. */
    private static final int OBSTACLE = 'X';
    private static final int ANSWERS = 'A';

    private final DataInputStream input = new DataInputStream(System.in);
    private final DataOutputStream output =
            new DataOutputStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)));

    void awaitNextGame() throws IOException {
        send(READY, new byte[0]);
        receive();
    }

    /** Returns the answers to the guesses that these bytes complete, or null if the game is over. */
    byte[] sendStdout(byte[] bytes) throws IOException {
        send(STDOUT, bytes);
        return receive();
    }

    void sendStderr(byte[] bytes) throws IOException {
        send(STDERR, bytes);
    }

    void sendObstacle(String reason) throws IOException {
        send(OBSTACLE, reason.getBytes(StandardCharsets.UTF_8));
    }

    private void send(int kind, byte[] content) throws IOException {
        output.writeByte(kind);
        output.writeInt(content.length);
        output.write(content);
        output.flush();
    }

    private byte[] receive() throws IOException {
        int kind = input.readByte();
        byte[] content = new byte[input.readInt()];
        input.readFully(content);
        return kind == ANSWERS ? content : null;
    }
}
