<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <!-- It has no parent, whose versions of other libraries would be imposed on whoever imports it. -->
  <groupId>dev.gyre</groupId>
  <artifactId>gyre-bom</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>

  <description>The versions of Gyre's libraries.</description>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.gyre</groupId>
        <artifactId>gyre-loop</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.gyre</groupId>
        <artifactId>gyre-http</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.gyre</groupId>
        <artifactId>gyre-web</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.gyre</groupId>
        <artifactId>gyre-sim</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.gyre</groupId>
        <artifactId>gyre-trace</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.gyre</groupId>
        <artifactId>gyre-node</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>
</project>
