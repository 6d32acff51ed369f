package dev.gyre.http;

import dev.gyre.http.tls.TlsException;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.door.LoopDoor;
import java.time.Duration;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Sends a request again after a failure that may pass, if that can do no harm. */
final class Retries {
  private static final Set<Integer> STATUSES = Set.of(408, 429, 502, 503, 504);

  private static final Set<String> CODES =
      Set.of("ECONNRESET", "ERR_HTTP_CONNECT_TIMEOUT", "ERR_HTTP_RESPONSE_TIMEOUT");

  /** A server that asks for a longer wait has its response passed on. */
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(60);

  private final EventLoop loop;
  private final int most;
  private final Duration firstWait;
  private final Set<Promise<?>> pauses = new LinkedHashSet<>();

  /** Seeded by the loop's clock, so that a simulation repeats. */
  private final SplittableRandom jitter;

  Retries(EventLoop loop, int most, Duration firstWait) {
    this.loop = loop;
    this.most = most;
    this.firstWait = firstWait;
    jitter = new SplittableRandom(LoopDoor.forHandles(loop).backend().nanoTime());
  }

  Promise<ClientResponse> send(
      ClientRequest request, Function<ClientRequest, Promise<ClientResponse>> sender) {
    return attempt(request, 0, sender);
  }

  private Promise<ClientResponse> attempt(
      ClientRequest request, int before, Function<ClientRequest, Promise<ClientResponse>> sender) {
    Promise<ClientResponse> outcome = sender.apply(request);
    if (before == most || !request.hasRepeatableBody()) {
      return outcome;
    }
    boolean harmless =
        request.canBeRepeated() || request.headers().get("Idempotency-Key").isPresent();
    Function<Duration, Promise<ClientResponse>> again =
        wait -> pause(wait).thenCompose(_ -> attempt(request, before + 1, sender));
    return outcome
        .then(
            response -> {
              Duration wait =
                  harmless && STATUSES.contains(response.status())
                      ? waitAfter(response, before)
                      : null;
              if (wait == null || wait.compareTo(LONGEST_WAIT) > 0) {
                return Promise.resolve(loop, response);
              }
              response.body().close();
              return again.apply(wait);
            },
            reason ->
                wasNeverSent(reason) || (harmless && mayPass(reason))
                    ? again.apply(backOff(before))
                    : Promise.<ClientResponse>reject(loop, reason))
        .thenCompose(next -> next);
  }

  /** Rejects the requests that wait for their next attempt. */
  void cancel() {
    List.copyOf(pauses).forEach(Promise::cancel);
  }

  private Promise<@Nullable Void> pause(Duration wait) {
    Promise<@Nullable Void> delay = loop.delay(wait);
    pauses.add(delay);
    return delay.andFinally(() -> pauses.remove(delay));
  }

  private Duration waitAfter(ClientResponse response, int before) {
    Duration asked = askedWait(response.headers().get("Retry-After").orElse(""));
    Duration own = backOff(before);
    return asked.compareTo(own) > 0 ? asked : own;
  }

  private Duration askedWait(String retryAfter) {
    if (retryAfter.matches("\\d{1,18}")) {
      return Duration.ofSeconds(Long.parseLong(retryAfter));
    }
    try {
      return Duration.between(
          loop.clock().instant(),
          ZonedDateTime.parse(retryAfter, DateTimeFormatter.RFC_1123_DATE_TIME));
    } catch (DateTimeParseException absentOrMalformed) {
      return Duration.ZERO;
    }
  }

  /** From half of the doubled wait to all of it, so that clients do not come back in step. */
  private Duration backOff(int before) {
    double millis =
        Math.min(
            Math.scalb((double) firstWait.toMillis(), before), (double) LONGEST_WAIT.toMillis());
    return Duration.ofMillis((long) (millis * jitter.nextDouble(0.5, 1)));
  }

  private static boolean wasNeverSent(Throwable reason) {
    return (reason instanceof SystemException error && error.code() == ErrorCode.ECONNREFUSED)
        || (reason instanceof HttpException fault
            && fault.code().equals("ERR_HTTP_CONNECT_TIMEOUT"));
  }

  private static boolean mayPass(Throwable reason) {
    return switch (reason) {
      case SystemException error -> error.path().isEmpty();
      case HttpException fault -> CODES.contains(fault.code());
      case TlsException fault -> CODES.contains(fault.code());
      default -> false;
    };
  }
}
