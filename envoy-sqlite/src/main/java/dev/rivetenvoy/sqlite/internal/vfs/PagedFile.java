package dev.rivetenvoy.sqlite.internal.vfs;

/** A database file made of pages of 4 KiB, numbered from 1. SQLite calls it from inside a statement. */
public interface PagedFile {
    /** Returns how many pages the file has. */
    long size();

    /** Returns a page inside the file. The caller does not change it. */
    byte[] read(long number);

    /** Takes a page, which the file may keep. */
    void write(long number, byte[] page);

    /** Sets how many pages the file has. */
    void truncate(long size);
}
