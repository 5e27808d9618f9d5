package dev.rivetenvoy.protocol;

/** The eight SQLite exchanges, in tag order. */
public enum SqliteKind {
    GET_PAGES,
    COMMIT,
    STAGE_BEGIN,
    STAGE_SEGMENT,
    FINALIZE,
    EXEC,
    EXECUTE,
    EXECUTE_BATCH
}
