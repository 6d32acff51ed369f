package dev.gyre.examples.react;

import java.util.List;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** One page from React, and the same data from Java alone. */
@RestController
class Shop {
  static final List<Product> PRODUCTS =
      List.of(new Product("Tea", 450), new Product("Jam & toast", 325));

  private final Pages pages;

  Shop(Pages pages) {
    this.pages = pages;
  }

  @GetMapping(value = "/", produces = MediaType.TEXT_HTML_VALUE)
  String page(@RequestParam(name = "title", defaultValue = "Products") String title) {
    return pages.list(title, PRODUCTS);
  }

  @GetMapping("/products")
  List<Product> products() {
    return PRODUCTS;
  }
}
