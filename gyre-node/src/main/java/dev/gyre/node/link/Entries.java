package dev.gyre.node.link;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The content of an object or a Map: a key, its value, the next key, and so on. */
public record Entries(List<@Nullable Object> flat) {}
