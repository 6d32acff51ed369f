package dev.gyre.node.link;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What becomes a Set in JavaScript. */
public record Members(List<@Nullable Object> items) {}
