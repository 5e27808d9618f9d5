package dev.rivetenvoy.client.internal.sql;

import dev.rivetenvoy.client.spi.SqlText.Effect;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What each pragma does. SQLite ignores a name or a value that it does not know, so those are refused here. */
final class Pragmas {
    private static final Set<String> QUESTIONS = names("""
            foreign_key_check foreign_key_list index_info index_list index_xinfo integrity_check quick_check
            shrink_memory table_info table_list table_xinfo""");
    private static final Set<String> TASKS = names("incremental_vacuum optimize");

    /** Their values live in the database, or last as long as the transaction. */
    private static final Set<String> STORED =
            names("application_id default_cache_size defer_foreign_keys schema_version user_version");

    private static final Set<String> SETTINGS = names("""
            analysis_limit automatic_index busy_timeout cache_size case_sensitive_like cell_size_check
            checkpoint_fullfsync count_changes empty_result_callbacks full_column_names fullfsync
            ignore_check_constraints legacy_alter_table query_only read_uncommitted recursive_triggers
            reverse_unordered_selects secure_delete short_column_names threads trusted_schema writable_schema""");

    /** They can be read, but not set. */
    private static final Set<String> FIXED = names("""
            auto_vacuum cache_spill collation_list compile_options data_store_directory data_version database_list
            encoding freelist_count function_list hard_heap_limit journal_mode journal_size_limit locking_mode
            max_page_count mmap_size module_list page_count page_size pragma_list soft_heap_limit synchronous
            temp_store temp_store_directory wal_autocheckpoint""");

    private static final Set<String> YES = names("1 ON TRUE YES");
    private static final Set<String> NO = names("0 OFF FALSE NO");

    private Pragmas() {}

    /** Takes the name in lower case, and the value's first token in upper case. */
    static Effect effect(String name, @Nullable String value) {
        if (QUESTIONS.contains(name)) {
            return Effect.READ;
        } else if (TASKS.contains(name)) {
            return Effect.WRITE;
        } else if (STORED.contains(name)) {
            return value == null ? Effect.READ : Effect.WRITE;
        } else if (SETTINGS.contains(name)) {
            return value == null ? Effect.READ : Effect.SETTING;
        } else if (name.equals("foreign_keys")) {
            return value == null ? Effect.READ : foreignKeys(value);
        } else if (FIXED.contains(name) && (value == null || (name.equals("encoding") && value.matches("UTF-?8")))) {
            return Effect.READ;
        }
        throw SqlParser.refusal("PRAGMA " + name
                + (FIXED.contains(name) || name.equals("wal_checkpoint")
                        ? " is not allowed: how the database is stored and journalled is fixed"
                        : " is unknown, and SQLite would ignore it"));
    }

    private static Effect foreignKeys(String value) {
        if (!YES.contains(value) && !NO.contains(value)) {
            throw SqlParser.refusal("PRAGMA foreign_keys must be set to ON or OFF");
        }
        return YES.contains(value) ? Effect.FOREIGN_KEYS_ON : Effect.FOREIGN_KEYS_OFF;
    }

    private static Set<String> names(String list) {
        return Set.of(list.split("\\s+"));
    }
}
