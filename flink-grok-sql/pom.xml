<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.flinkgrok</groupId>
    <artifactId>flink-grok-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>flink-grok-sql</artifactId>
  <description>The format, the functions and the module, in the one jar that users add to Flink.</description>

  <dependencies>
    <dependency>
      <groupId>io.github.flinkgrok</groupId>
      <artifactId>flink-grok-core</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
