package dev.gyre.loop.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.RejectedExecutionException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The counts lie around the ends of the inbox's arrays, which hold 512 tasks each. */
class InboxTest {
  private static final int LIMIT = 2000;

  private final List<Integer> ran = new ArrayList<>();
  private int posted;
  private int wakeUps;
  private final Inbox inbox = new Inbox(() -> {}, () -> wakeUps++, LIMIT);

  @ParameterizedTest
  @ValueSource(ints = {1, 511, 512, 513, 1024, 1500})
  void eachBatchWakesTheLoopOnceAndLeavesLaterTasksToTheNext(int size) {
    post(size);
    for (int batch = 1; batch <= 3; batch++) {
      assertThat(wakeUps).isEqualTo(batch);
      inbox.takePosted();
      post(size);
      runTaken();
      assertThat(ran).isEqualTo(upTo(batch * size));
      assertThat(inbox.isEmpty()).isFalse();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 511, 512, 513, 1024})
  void closingKeepsWhatWasAcceptedAndRejectsTheRest(int accepted) {
    post(accepted);
    inbox.close();

    assertThatThrownBy(() -> post(1)).hasMessage("The event loop is closed");
    assertThatThrownBy(() -> inbox.postBeyondLimit(() -> {}))
        .isInstanceOf(RejectedExecutionException.class);
    runTaken();
    assertThat(ran).isEqualTo(upTo(accepted));
    assertThat(inbox.isEmpty()).isTrue();
  }

  @Test
  void aFullInboxTakesOnlyRepliesUntilTheLoopHasTakenItsTasks() {
    post(LIMIT);
    assertThatThrownBy(() -> post(1)).hasMessage("2000 tasks already wait for the event loop");
    inbox.postBeyondLimit(() -> ran.add(LIMIT));
    posted++;

    inbox.takePosted();
    runTaken();
    post(LIMIT);
    inbox.takePosted();
    runTaken();
    assertThat(ran).isEqualTo(upTo(2 * LIMIT + 1));
  }

  private void post(int count) {
    for (int i = 0; i < count; i++) {
      int number = posted;
      inbox.post(() -> ran.add(number));
      posted++;
    }
  }

  private void runTaken() {
    for (Runnable task = inbox.nextTaken(); task != null; task = inbox.nextTaken()) {
      task.run();
    }
  }

  private static List<Integer> upTo(int count) {
    return IntStream.range(0, count).boxed().toList();
  }
}
