package dev.rivetenvoy.sqlite.internal.vfs;

/**
 * Makes a nearly full stack overflow in Java, where that is an error. Inside a callback from SQLite it can overflow before
 * any of our code runs, and SQLite then takes the callback for a success.
 */
public final class StackRoom {
    /** About 32 KiB once compiled, which is several times what SQLite and a callback need. */
    private static final int FRAMES = 400;

    private StackRoom() {}

    /** Throws {@link StackOverflowError} unless there is room for a call into SQLite. It takes a few microseconds. */
    public static void require() {
        descend(FRAMES, 1, 2, 3, 4, 5, 6, 7, 8);
    }

    /** Every argument is needed after the call, so that the compiler cannot make the frame small. */
    private static long descend(int left, long a, long b, long c, long d, long e, long f, long g, long h) {
        long below = left == 0 ? 0 : descend(left - 1, a + 1, b + 1, c + 1, d + 1, e + 1, f + 1, g + 1, h + 1);
        return (((((((below ^ a) + b) ^ c) + d) ^ e) + f) ^ g) + h;
    }
}
