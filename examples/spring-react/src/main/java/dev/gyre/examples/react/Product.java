package dev.gyre.examples.react;

import com.fasterxml.jackson.annotation.JsonProperty;

/** React gets it as Jackson would write it, annotations and all. */
record Product(String name, @JsonProperty("price_in_cents") long cents) {}
