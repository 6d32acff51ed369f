package dev.gyre.examples.express;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** What JavaScript may ask of Java. It sees each future as a promise. */
interface Stock {
  record Item(String name, int left) {}

  CompletableFuture<Optional<Item>> find(String name);

  /** Fails if too few are left. */
  CompletableFuture<Item> reserve(String name, int count);
}
