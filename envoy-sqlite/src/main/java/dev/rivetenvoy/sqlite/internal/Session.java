package dev.rivetenvoy.sqlite.internal;

import java.util.LinkedHashMap;
import java.util.Map;

/** What the user's SQL can see of its connection, kept here so that it outlives one that is closed to save memory. */
final class Session {
    /** Pragma statements by name. */
    final Map<String, String> settings = new LinkedHashMap<>();

    boolean foreignKeys = true;
    long lastInsertRowId;
    long changes;
    long totalChanges;
}
