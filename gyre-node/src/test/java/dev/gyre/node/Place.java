package dev.gyre.node;

/** Where a test's JavaScript runs. The embedding API behaves the same in both. */
enum Place {
  IN_PROCESS,
  SEPARATE_PROCESS;

  NodeRuntime.Builder builder() {
    return this == IN_PROCESS ? NodeRuntime.builder() : NodeRuntime.builder().separateProcess();
  }
}
