<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.foundgine</groupId>
    <artifactId>foundgine-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>foundgine-sample-embedded</artifactId>
  <description>Foundgine inside an application: a model built in Java, and its tools in LangChain4j.</description>

  <dependencies>
    <dependency>
      <groupId>dev.foundgine</groupId>
      <artifactId>foundgine-postgres</artifactId>
    </dependency>
    <!-- Only for the tools' definitions; no server is started. -->
    <dependency>
      <groupId>dev.foundgine</groupId>
      <artifactId>foundgine-server</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.langchain4j</groupId>
      <artifactId>langchain4j</artifactId>
      <version>1.24.0</version>
    </dependency>
    <dependency>
      <groupId>dev.foundgine</groupId>
      <artifactId>foundgine-embedded</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
