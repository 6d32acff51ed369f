/** Shows what blocks Gyre's event loop, what starves its pool, and what keeps it alive. */
module dev.gyre.trace {
  requires transitive dev.gyre.loop;
}
