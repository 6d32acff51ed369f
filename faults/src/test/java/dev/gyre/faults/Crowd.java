package dev.gyre.faults;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;

/** Many clients of one server. */
final class Crowd implements AutoCloseable {
  /** What one client does, on a thread of its own. It returns a count. */
  interface Part {
    int play(int number) throws Exception;
  }

  final List<Client> clients = new ArrayList<>();
  private final int port;

  Crowd(int port) {
    this.port = port;
  }

  /** Returns the sum of the counts. */
  static int inParallel(int threads, Part part) throws InterruptedException, ExecutionException {
    try (var executor = Executors.newFixedThreadPool(threads)) {
      List<Callable<Integer>> parts =
          IntStream.range(0, threads).<Callable<Integer>>mapToObj(n -> () -> part.play(n)).toList();
      int sum = 0;
      for (Future<Integer> count : executor.invokeAll(parts)) {
        sum += count.get();
      }
      return sum;
    }
  }

  Client add() throws IOException {
    clients.add(new Client(port));
    return clients.getLast();
  }

  @Override
  public void close() throws IOException {
    for (Client client : clients) {
      client.close();
    }
  }
}
