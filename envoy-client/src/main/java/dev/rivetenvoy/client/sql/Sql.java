package dev.rivetenvoy.client.sql;

/** An actor's SQLite database. */
public interface Sql {}
