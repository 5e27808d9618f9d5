<configuration>
  <!-- Tests provoke failures by the thousand. Those that look at the log attach an appender of their own. -->
  <root level="OFF"/>
</configuration>
