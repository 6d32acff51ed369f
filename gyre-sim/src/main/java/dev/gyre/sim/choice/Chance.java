package dev.gyre.sim.choice;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.ToLongFunction;

/** Makes the choices of one run, as its {@link Plan} says. */
public final class Chance {
  /** Keys are written out in plans, so they are short. */
  private static final int KEY_BITS = 40;

  public final Journal journal;

  private final Plan plan;
  private final Stalls stalls;
  private final Dice dice = new Dice();
  private final Map<String, Topic> topics = new HashMap<>();

  public Chance(Plan plan, long stallBudgetNanos, Journal journal) {
    this.plan = plan;
    this.journal = journal;
    stalls = new Stalls(plan.seed(), stallBudgetNanos);
  }

  /** {@code name} must be the same in every process, which a path need not be. */
  public Topic topic(Choice choice, String name) {
    return topics.computeIfAbsent(choice + name, _ -> unsharedTopic(choice, name, 0));
  }

  /** For one of many things, such as connections, that have the same name and a number each. */
  @SuppressWarnings("EnumOrdinal") // A seed names a run of one version only.
  public Topic unsharedTopic(Choice choice, String name, long number) {
    return new Topic(choice, Dice.mix(choice.ordinal(), name.hashCode()), number);
  }

  /** A series of like choices. Leaving out those of one topic does not renumber another's. */
  public final class Topic {
    private final Choice choice;
    private final long family;
    private final long identity;
    private long count;

    private Topic(Choice choice, long family, long number) {
      this.choice = choice;
      this.family = family;
      identity = Dice.mix(family, number);
    }

    /** {@code subject} names what it is about, with its {@code toString}. */
    public long decide(Object subject, long usual, ToLongFunction<Dice> draw) {
      return decide(nextKey(), subject, usual, 0, draw);
    }

    /** Draws nothing for a probability of 0, so that a fault which is off moves no schedule. */
    public boolean happens(Object subject, double probability) {
      return probability >= 1
          || (probability > 0
              && decide(subject, 0, d -> d.nextDouble() < probability ? 1 : 0) != 0);
    }

    /** One of {@code count} places, of which the first is usual. */
    public int pick(Object subject, int count) {
      return count < 2 ? 0 : (int) (decide(subject, 0, d -> d.nextInt(count)) % count);
    }

    public void shuffle(Object subject, List<?> items) {
      long order = items.size() < 2 ? 0 : decide(subject, 0, d -> d.nextInt(1, 1 << 20));
      if (order != 0) {
        Collections.shuffle(items, new SplittableRandom(order));
      }
    }

    /** How long something takes. */
    public long delay(Object subject, Span span, boolean mayStall) {
      long key = nextKey();
      long stall = 0;
      if (mayStall && span.mayStall()) {
        journal.couldStall(key, family);
        stall = plan.choices() == null ? stalls.at(key) : 0;
      }
      return decide(key, subject, span.usual(key), stall, span::draw);
    }

    private long nextKey() {
      return Dice.mix(identity, count++) >>> (Long.SIZE - KEY_BITS);
    }

    private long decide(
        long key, Object subject, long usual, long extra, ToLongFunction<Dice> draw) {
      Map<Long, Long> listed = plan.choices();
      long value =
          listed == null
              ? extra + draw.applyAsLong(dice.cast(plan.seed(), key))
              : listed.getOrDefault(key, usual);
      if (value != usual) {
        journal.decided(key, choice, usual, value, subject);
      }
      return value;
    }
  }
}
