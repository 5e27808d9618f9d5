package dev.rivetenvoy.actors;

/** JavaScript's {@code undefined}, as a parameter or result of type {@code Object} holds it. Any other type reads it as null. */
public enum Undefined {
    /** The one value. */
    VALUE
}
