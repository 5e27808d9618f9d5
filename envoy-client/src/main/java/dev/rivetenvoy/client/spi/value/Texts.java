package dev.rivetenvoy.client.spi.value;

/** Checks text before it is stored or sent. */
public final class Texts {
    private Texts() {}

    /** Returns whether the text has half of a surrogate pair, which UTF-8 cannot hold. */
    public static boolean isBroken(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i)) && Character.isBmpCodePoint(text.codePointAt(i++))) {
                return true;
            }
        }
        return false;
    }
}
