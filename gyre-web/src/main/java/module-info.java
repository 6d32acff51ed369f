/** Routes, JSON, files and filters for services on Gyre's HTTP server. */
@SuppressWarnings("requires-automatic") // Micrometer has no descriptor.
module dev.gyre.web {
  requires transitive dev.gyre.http;

  // Each serves one of the packages below, and only whoever uses that package needs it.
  requires static dev.gyre.sim;
  requires static dev.gyre.trace;
  requires static micrometer.core;
  requires static tools.jackson.databind;

  exports dev.gyre.web;
  exports dev.gyre.web.json;
  exports dev.gyre.web.metrics;
  exports dev.gyre.web.testing;
}
