package dev.gyre.examples.react;

import dev.gyre.node.NodePool;
import dev.gyre.node.NodeRuntime;
import java.time.Duration;
import java.util.Map;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;
import tools.jackson.databind.json.JsonMapper;

/** The application. Its jar holds React, and it needs no Node and no JVM option. */
@SpringBootApplication(proxyBeanMethods = false)
class Catalogue {
  private static final String PAGES = "/classpath/pages.js";

  public static void main(String[] arguments) {
    SpringApplication.run(Catalogue.class, arguments);
  }

  @Bean
  NodePool renderers(JsonMapper mapper, @Value("${renderers:2}") int size) {
    return NodeRuntime.builder()
        .separateProcess()
        .memoryLimit(128 << 20)
        .modules(Catalogue.class.getClassLoader())
        .env(Map.of("NODE_ENV", "production"))
        .converter(new WithJackson(mapper))
        .timeout(Duration.ofSeconds(5))
        .pool(size, node -> node.load(PAGES, Pages.class).list("Warm-up", Shop.PRODUCTS));
  }

  @Bean
  Pages pages(NodePool renderers) {
    return renderers.load(PAGES, Pages.class);
  }
}
