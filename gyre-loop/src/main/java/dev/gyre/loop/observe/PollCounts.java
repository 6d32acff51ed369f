package dev.gyre.loop.observe;

/**
 * What a loop has done since it was created.
 *
 * @param iterations how many it has begun
 * @param events how many operations its polls have found complete
 * @param eventsWaiting how many of those were found by a poll that did not wait
 */
public record PollCounts(long iterations, long events, long eventsWaiting) {}
