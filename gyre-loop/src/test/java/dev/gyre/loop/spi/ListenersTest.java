package dev.gyre.loop.spi;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ListenersTest {
  private final List<Integer> heard = new ArrayList<>();

  @Test
  void anyNumberRunInOrder() {
    List<Integer> numbers = IntStream.range(0, 100_000).boxed().toList();
    Runnable runnables = null;
    Consumer<List<Integer>> consumers = null;
    for (Integer number : numbers) {
      runnables = Listeners.add(runnables, () -> heard.add(number));
      consumers = Listeners.add(consumers, list -> list.add(number));
    }
    List<Integer> consumed = new ArrayList<>();
    runnables.run();
    consumers.accept(consumed);
    assertThat(heard).isEqualTo(numbers).isEqualTo(consumed);
  }

  @Test
  void addingLeavesTheEarlierValueAsItWas() {
    Runnable two = Listeners.add(() -> heard.add(1), () -> heard.add(2));
    Runnable three = Listeners.add(two, () -> heard.add(3));
    Runnable four = Listeners.add(two, () -> heard.add(4));
    List.of(two, three, four).forEach(Runnable::run);
    assertThat(heard).containsExactly(1, 2, 1, 2, 3, 1, 2, 4);
  }
}
