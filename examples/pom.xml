<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.flinkgrok</groupId>
    <artifactId>flink-grok-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>flink-grok-examples</artifactId>
  <description>Example jobs, in one jar for a job cluster's usrlib/.</description>

  <properties>
    <bundle.file>${project.build.directory}/flink-grok-examples.jar</bundle.file>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <dependencies>
    <!-- The jar takes these classes from flink-grok-sql.jar, where their libraries are relocated. -->
    <dependency>
      <groupId>io.github.flinkgrok</groupId>
      <artifactId>flink-grok-sql</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <!-- Only for cutting a script into statements. -->
    <dependency>
      <groupId>io.github.flinkgrok</groupId>
      <artifactId>flink-grok-cli</artifactId>
      <version>${project.version}</version>
      <exclusions>
        <exclusion>
          <groupId>org.apache.flink</groupId>
          <artifactId>*</artifactId>
        </exclusion>
        <exclusion>
          <groupId>io.github.flinkgrok</groupId>
          <artifactId>*</artifactId>
        </exclusion>
        <exclusion>
          <groupId>org.slf4j</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>

    <dependency>
      <groupId>org.apache.flink</groupId>
      <artifactId>flink-streaming-java</artifactId>
      <version>${flink.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.flink</groupId>
      <artifactId>flink-table-api-java-bridge</artifactId>
      <version>${flink.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.flink</groupId>
      <artifactId>flink-connector-files</artifactId>
      <version>${flink.version}</version>
      <scope>provided</scope>
    </dependency>

    <dependency>
      <groupId>org.apache.flink</groupId>
      <artifactId>flink-test-utils</artifactId>
      <version>${flink.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.flink</groupId>
      <artifactId>flink-table-planner-loader</artifactId>
      <version>${flink.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.flink</groupId>
      <artifactId>flink-table-runtime</artifactId>
      <version>${flink.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- examples/run takes this jar's time as the time of the last build. -->
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <outputDirectory>${project.build.directory}/thin</outputDirectory>
          <forceCreation>true</forceCreation>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <skip>${bundle.skip}</skip>
              <outputFile>${bundle.file}</outputFile>
              <artifactSet>
                <includes>
                  <include>io.github.flinkgrok:flink-grok-cli</include>
                  <include>info.picocli:picocli</include>
                </includes>
              </artifactSet>
              <extraJars>
                <extraJar>${project.basedir}/../flink-grok-sql/target/flink-grok-sql.jar</extraJar>
              </extraJars>
              <filters>
                <!-- Those of flink-grok-sql.jar say more. -->
                <filter>
                  <artifact>io.github.flinkgrok:flink-grok-examples</artifact>
                  <excludes>
                    <exclude>META-INF/LICENSE</exclude>
                    <exclude>META-INF/NOTICE</exclude>
                  </excludes>
                </filter>
                <filter>
                  <artifact>io.github.flinkgrok:flink-grok-cli</artifact>
                  <includes>
                    <include>io/github/flinkgrok/cli/sql/Statement*</include>
                  </includes>
                </filter>
                <filter>
                  <artifact>info.picocli:picocli</artifact>
                  <includes>
                    <include>picocli/**</include>
                  </includes>
                </filter>
              </filters>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <mainClass>io.github.flinkgrok.examples.ErrorsPerMinute</mainClass>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- The ITCases run on the jar that is deployed, with only Flink beside it. -->
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <classesDirectory>${bundle.file}</classesDirectory>
          <classpathDependencyExcludes>
            <exclude>io.github.flinkgrok:*</exclude>
            <exclude>info.picocli:*</exclude>
            <exclude>com.fasterxml.jackson.*:*</exclude>
            <exclude>org.ow2.asm:*</exclude>
          </classpathDependencyExcludes>
          <workingDirectory>${maven.multiModuleProjectDirectory}</workingDirectory>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
