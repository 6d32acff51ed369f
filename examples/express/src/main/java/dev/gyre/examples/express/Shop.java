package dev.gyre.examples.express;

import dev.gyre.node.NodeRuntime;
import java.nio.file.Path;
import java.util.Map;

/** Serves the Express application of the folder that it is given, on port 8080. */
final class Shop {
  /** What app.js exports. */
  interface App {
    int listen(int port);
  }

  private Shop() {}

  static void main(String[] args) {
    try (var warehouse = new Warehouse(Map.of("lamp", 3, "desk", 1));
        var node = start(Path.of(args.length > 0 ? args[0] : "."), warehouse)) {
      int port = node.load("./app.js", App.class).listen(8080);
      IO.println("Try: curl http://127.0.0.1:" + port + "/items/lamp");
      node.onExit().join();
    }
  }

  static NodeRuntime start(Path folder, Stock stock) {
    return NodeRuntime.builder().cwd(folder).module("stock", Stock.class, stock).start();
  }
}
