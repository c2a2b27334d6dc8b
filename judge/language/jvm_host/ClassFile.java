package cowjudge.host;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A compiled class, read as chapter 4 of the JVM specification lays it out.
 *
 * <p>Code can reach a field or a method of another class only through a reference in its constant
 * pool. So those references are all that has to be checked, and all that is ever changed.
 */
final class ClassFile {
    // The tags of the constants.
    private static final int UTF8 = 1;
    private static final int LONG = 5;
    private static final int DOUBLE = 6;
    private static final int CLASS = 7;
    private static final int STRING = 8;
    private static final int FIELD = 9;
    private static final int METHOD = 10;
    private static final int INTERFACE_METHOD = 11;
    private static final int METHOD_HANDLE = 15;
    private static final int METHOD_TYPE = 16;

    private static final int CONSTANT_COUNT_OFFSET = 8;
    private static final int MAX_CONSTANTS = 0xffff;

    /** A use of a field or a method. */
    static final class Reference {
        /** The class that the code names, as in `java.lang.Math`. It may only inherit the member. */
        String owner;
        String name;
        /** The types, as in `(II)I`. */
        String descriptor;
        /** Where the index of the owner is in the file. */
        private int offset;
    }

    final String superclass;
    final List<String> interfaces = new ArrayList<>();
    /** The name and the descriptor of each field and method that the class declares. */
    final Set<String> members = new HashSet<>();
    final List<Reference> references = new ArrayList<>();

    private final byte[] bytes;
    private final ByteBuffer reader;
    /** Where the content of each constant starts. Constants are numbered from 1. */
    private final int[] offsets;
    private final int endOfConstants;

    ClassFile(byte[] bytes) throws IOException {
        this.bytes = bytes;
        reader = ByteBuffer.wrap(bytes);
        skip(CONSTANT_COUNT_OFFSET);
        offsets = new int[reader.getChar()];
        List<Integer> referenceOffsets = readConstants();
        endOfConstants = reader.position();
        for (int offset : referenceOffsets) {
            references.add(referenceAt(offset));
        }

        skip(4); // The access flags and the class's own name.
        superclass = className(reader.getChar());
        for (int count = reader.getChar(); count > 0; count--) {
            interfaces.add(className(reader.getChar()));
        }
        readMembers(); // The fields.
        readMembers(); // The methods.
    }

    /** Returns the class with each of these references pointing at another owner. */
    byte[] withOwners(Map<Reference, String> newOwners) throws IOException {
        ByteBuffer edited = ByteBuffer.wrap(bytes.clone());
        ByteArrayOutputStream addedBytes = new ByteArrayOutputStream();
        DataOutputStream added = new DataOutputStream(addedBytes);
        int count = offsets.length;
        for (Map.Entry<Reference, String> change : newOwners.entrySet()) {
            int nameIndex = count++;
            added.writeByte(UTF8);
            added.writeUTF(change.getValue().replace('.', '/'));
            int classIndex = count++;
            added.writeByte(CLASS);
            added.writeShort(nameIndex);
            edited.putChar(change.getKey().offset, (char) classIndex);
        }
        if (count > MAX_CONSTANTS) {
            throw new IOException("a class is too large");
        }
        edited.putChar(CONSTANT_COUNT_OFFSET, (char) count);

        ByteArrayOutputStream result = new ByteArrayOutputStream();
        result.write(edited.array(), 0, endOfConstants);
        addedBytes.writeTo(result);
        result.write(bytes, endOfConstants, bytes.length - endOfConstants);
        return result.toByteArray();
    }

    /** Fills `offsets`, and returns those of the references. */
    private List<Integer> readConstants() {
        List<Integer> referenceOffsets = new ArrayList<>();
        for (int index = 1; index < offsets.length; index++) {
            int tag = reader.get();
            offsets[index] = reader.position();
            switch (tag) {
                case UTF8:
                    skip(reader.getChar());
                    break;
                case CLASS:
                case STRING:
                case METHOD_TYPE:
                    skip(2);
                    break;
                case METHOD_HANDLE:
                    skip(3);
                    break;
                case LONG:
                case DOUBLE:
                    skip(8);
                    index++; // These take up two numbers.
                    break;
                case FIELD:
                case METHOD:
                case INTERFACE_METHOD:
                    referenceOffsets.add(offsets[index]);
                    skip(4);
                    break;
                default:
                    skip(4);
            }
        }
        return referenceOffsets;
    }

    private void readMembers() throws IOException {
        for (int count = reader.getChar(); count > 0; count--) {
            skip(2); // The access flags.
            String name = text(reader.getChar());
            String descriptor = text(reader.getChar());
            members.add(name + descriptor);
            for (int attributes = reader.getChar(); attributes > 0; attributes--) {
                skip(2); // The attribute's name.
                skip(reader.getInt());
            }
        }
    }

    private Reference referenceAt(int offset) throws IOException {
        int nameAndType = offsets[reader.getChar(offset + 2)];
        Reference reference = new Reference();
        reference.owner = className(reader.getChar(offset));
        reference.name = text(reader.getChar(nameAndType));
        reference.descriptor = text(reader.getChar(nameAndType + 2));
        reference.offset = offset;
        return reference;
    }

    private String className(int index) throws IOException {
        return text(reader.getChar(offsets[index])).replace('/', '.');
    }

    private String text(int index) throws IOException {
        int offset = offsets[index];
        return new DataInputStream(new ByteArrayInputStream(bytes, offset, bytes.length - offset))
                .readUTF();
    }

    private void skip(int count) {
        reader.position(reader.position() + count);
    }
}
