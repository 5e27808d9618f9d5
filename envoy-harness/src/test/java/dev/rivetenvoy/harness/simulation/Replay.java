package dev.rivetenvoy.harness.simulation;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Works out what an actor must hold from its history, on the JDK's collections. */
final class Replay implements Entry.Data {
    private final List<String> items = new ArrayList<>();
    private final Map<String, String> entries = new TreeMap<>();
    private final Map<String, String> kv = new TreeMap<>();
    private final List<String> rows = new ArrayList<>();
    private String latest = "";

    private Replay() {}

    /** Returns the contents as they must be if each turn was stored whole or not at all. */
    static Books.Contents of(Books.Contents seen, boolean usesSql) {
        Replay model = new Replay();
        seen.history().forEach(entry -> entry.applyTo(model));
        model.entries.replaceAll((key, value) -> Entry.brief(value));
        return new Books.Contents(
                seen.history(),
                Entry.brief(model.latest),
                model.items,
                model.entries,
                model.kv,
                usesSql ? model.rows : List.of(),
                seen.unfinishedWork());
    }

    @Override
    public List<String> items() {
        return items;
    }

    @Override
    public Map<String, String> entries() {
        return entries;
    }

    @Override
    public void setLatest(String value) {
        latest = value;
    }

    @Override
    public void put(String key, String value) {
        kv.put(key, value);
    }

    @Override
    public void delete(String key) {
        kv.remove(key);
    }

    @Override
    public void deletePrefix(String prefix) {
        kv.keySet().removeIf(key -> key.startsWith(prefix));
    }

    @Override
    public void insertRow(String value) {
        rows.add(value);
    }
}
