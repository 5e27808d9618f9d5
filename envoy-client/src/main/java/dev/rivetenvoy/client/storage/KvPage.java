package dev.rivetenvoy.client.storage;

import java.util.List;
import java.util.Optional;

/**
 * Part of a range.
 *
 * @param entries the entries, in the range's order
 * @param rest the range that gives the next page, unless this is the last
 */
public record KvPage(List<KvEntry> entries, Optional<KvRange> rest) {}
