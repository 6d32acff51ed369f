/** Shows what blocks Gyre's event loop, what starves its pool, and what keeps it alive. */
@SuppressWarnings("requires-automatic") // HdrHistogram has no descriptor.
module dev.gyre.trace {
  requires transitive dev.gyre.loop;
  requires HdrHistogram;
  requires java.management;
  requires jdk.jfr;

  exports dev.gyre.trace;
}
