package dev.gyre.examples.express;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Stock that lives on a thread of its own, as it would behind a database. */
final class Warehouse implements Stock, AutoCloseable {
  private final ExecutorService clerk = Executors.newSingleThreadExecutor();
  private final Map<String, Integer> counts;

  Warehouse(Map<String, Integer> counts) {
    this.counts = new HashMap<>(counts);
  }

  @Override
  public CompletableFuture<Optional<Item>> find(String name) {
    return CompletableFuture.supplyAsync(
        () -> Optional.ofNullable(counts.get(name)).map(left -> new Item(name, left)), clerk);
  }

  @Override
  public CompletableFuture<Item> reserve(String name, int count) {
    return CompletableFuture.supplyAsync(() -> take(name, count), clerk);
  }

  @Override
  public void close() {
    clerk.close();
  }

  private Item take(String name, int count) {
    int left = counts.getOrDefault(name, 0);
    if (count > left) {
      throw new IllegalStateException("only " + left + " left");
    }
    counts.put(name, left - count);
    return new Item(name, left - count);
  }
}
