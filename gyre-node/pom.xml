<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.gyre</groupId>
    <artifactId>gyre-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>gyre-node</artifactId>
  <description>Node's API on GraalJS, over the event loop.</description>

  <dependencies>
    <dependency>
      <groupId>dnsjava</groupId>
      <artifactId>dnsjava</artifactId>
    </dependency>
    <dependency>
      <!-- Where dnsjava logs is for a host to choose. -->
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.hdrhistogram</groupId>
      <artifactId>HdrHistogram</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.gyre</groupId>
      <artifactId>gyre-loop</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.gyre</groupId>
      <artifactId>gyre-http</artifactId>
    </dependency>
    <dependency>
      <groupId>org.webjars.npm</groupId>
      <artifactId>cjs-module-lexer</artifactId>
      <version>1.4.3</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.webjars.npm</groupId>
      <artifactId>punycode</artifactId>
      <version>2.3.1</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>com.aayushatharva.brotli4j</groupId>
      <artifactId>brotli4j</artifactId>
      <version>1.24.0</version>
    </dependency>
    <dependency>
      <groupId>org.graalvm.js</groupId>
      <artifactId>js-language</artifactId>
      <version>${graal.version}</version>
    </dependency>
    <dependency>
      <groupId>org.graalvm.truffle</groupId>
      <artifactId>truffle-runtime</artifactId>
      <version>${graal.version}</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.webjars.npm</groupId>
      <artifactId>web-streams-polyfill</artifactId>
      <version>3.3.3</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.webjars.npm</groupId>
      <artifactId>readable-stream</artifactId>
      <version>4.7.0</version>
      <scope>runtime</scope>
      <exclusions>
        <!-- Its dependencies are browser stand-ins for modules that Gyre has. -->
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>dev.gyre</groupId>
      <artifactId>test-support</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <!-- GraalJS internals, for dev.gyre.node.engine alone. -->
              <compilerArgs combine.children="append">
                <arg>--add-exports=org.graalvm.shadowed.icu4j/org.graalvm.shadowed.com.ibm.icu.text=dev.gyre.node</arg>
                <arg>--add-exports=org.graalvm.js/com.oracle.js.parser.ir=dev.gyre.node</arg>
                <arg>--add-exports=org.graalvm.js/com.oracle.truffle.js.lang=dev.gyre.node</arg>
                <arg>--add-exports=org.graalvm.js/com.oracle.truffle.js.nodes=dev.gyre.node</arg>
                <arg>--add-exports=org.graalvm.js/com.oracle.truffle.js.nodes.access=dev.gyre.node</arg>
                <arg>--add-exports=org.graalvm.js/com.oracle.truffle.js.parser=dev.gyre.node</arg>
                <arg>--add-exports=org.graalvm.js/com.oracle.truffle.js.runtime=dev.gyre.node</arg>
                <arg>--add-exports=org.graalvm.js/com.oracle.truffle.js.runtime.array=dev.gyre.node</arg>
                <arg>--add-exports=org.graalvm.js/com.oracle.truffle.js.runtime.builtins=dev.gyre.node</arg>
                <arg>--add-exports=org.graalvm.js/com.oracle.truffle.js.runtime.objects=dev.gyre.node</arg>
                <arg>--add-exports=org.graalvm.js/com.oracle.truffle.js.runtime.util=dev.gyre.node</arg>
              </compilerArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
        <configuration>
          <!-- It cannot see those internals, which no exported type names. -->
          <additionalOptions combine.children="append">
            <option>--ignore-source-errors</option>
          </additionalOptions>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
