package dev.gyre.http;

import dev.gyre.loop.Promise;

record PromisedReply(Promise<? extends Reply> promise) implements Reply {}
