package dev.gyre.examples.react;

import java.util.List;

/** What pages.js exports. */
interface Pages {
  String list(String title, List<Product> products);

  void fail(String how);
}
