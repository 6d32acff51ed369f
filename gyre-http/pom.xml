<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.gyre</groupId>
    <artifactId>gyre-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>gyre-http</artifactId>
  <description>HTTP/1.1, HTTP/2, TLS and WebSocket on the event loop: servers and clients.</description>

  <dependencies>
    <dependency>
      <groupId>dev.gyre</groupId>
      <artifactId>gyre-loop</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.gyre</groupId>
      <artifactId>gyre-loop</artifactId>
      <type>test-jar</type>
    </dependency>
    <dependency>
      <groupId>dev.gyre</groupId>
      <artifactId>test-support</artifactId>
    </dependency>
    <dependency>
      <!-- With it, every @LoopTest also runs on the simulator. -->
      <groupId>dev.gyre</groupId>
      <artifactId>gyre-sim</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
