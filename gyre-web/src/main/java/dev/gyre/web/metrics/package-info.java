/** Metrics for Micrometer. They also need gyre-trace. */
@NullMarked
package dev.gyre.web.metrics;

import org.jspecify.annotations.NullMarked;
