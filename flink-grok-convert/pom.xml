<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.flinkgrok</groupId>
    <artifactId>flink-grok-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>flink-grok-convert</artifactId>
  <description>Turns other tools' configuration into Flink SQL.</description>

  <dependencies>
    <dependency>
      <groupId>io.github.flinkgrok</groupId>
      <artifactId>flink-grok-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.flink</groupId>
      <artifactId>flink-table-api-java-bridge</artifactId>
      <version>${flink.runner.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.flink</groupId>
      <artifactId>flink-streaming-java</artifactId>
      <version>${flink.runner.version}</version>
      <scope>provided</scope>
    </dependency>

    <!-- Only the HCL grammar of OpenRewrite is used. -->
    <dependency>
      <groupId>org.openrewrite</groupId>
      <artifactId>rewrite-hcl</artifactId>
      <version>8.56.1</version>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.antlr</groupId>
      <artifactId>antlr4-runtime</artifactId>
      <version>4.13.2</version>
    </dependency>
  </dependencies>
</project>
