<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.gyre</groupId>
    <artifactId>gyre-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>gyre-sim</artifactId>
  <description>Deterministic simulation: virtual time, a seeded network, and a JUnit extension.</description>

  <dependencies>
    <dependency>
      <groupId>dev.gyre</groupId>
      <artifactId>gyre-loop</artifactId>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter-api</artifactId>
      <scope>provided</scope>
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
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-launcher</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <!-- Runs gyre-loop's own @LoopTests again, on the simulator alone. -->
        <artifactId>maven-surefire-plugin</artifactId>
        <executions>
          <execution>
            <id>loop-suites</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <testClassesDirectory>${project.basedir}/../gyre-loop/target/test-classes</testClassesDirectory>
              <groups>loop-test</groups>
              <systemPropertyVariables>
                <gyre.test.simulatedOnly>true</gyre.test.simulatedOnly>
              </systemPropertyVariables>
              <excludes>
                <!-- These need libraries that only gyre-loop has, and hold no @LoopTest. -->
                <exclude>**/FlowTckTest*</exclude>
                <exclude>**/WakeUpAgainstCloseTest*</exclude>
              </excludes>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
