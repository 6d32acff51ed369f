package dev.gyre.node.worker;

import java.util.List;
import java.util.Map;

/**
 * What a worker starts with, where that is not its parent's.
 *
 * @param flags {@code execArgv}, parsed
 * @param heapLimit in bytes
 * @param control whose first message says what to run
 * @param stdout takes what {@code process.stdout} is given; descriptor 1 stays the program's
 */
public record WorkerStart(
    int threadId,
    List<String> arguments,
    List<String> execArgv,
    Map<String, List<String>> flags,
    Map<String, String> env,
    long heapLimit,
    Mailbox control,
    Mailbox stdout,
    Mailbox stderr) {}
