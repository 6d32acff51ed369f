<configuration>
  <appender name="console" class="ch.qos.logback.core.ConsoleAppender">
    <encoder>
      <pattern>%d{HH:mm:ss.SSS} [%X{request}] %thread: %msg%n</pattern>
    </encoder>
  </appender>
  <logger name="dev.gyre.examples" level="INFO"/>
  <root level="WARN">
    <appender-ref ref="console"/>
  </root>
</configuration>
