package dev.gyre.node.link;

/** An object that stays in JavaScript. Only {@code guest} knows what {@code handle} means. */
public record JsObject(Guest guest, Object handle) {}
