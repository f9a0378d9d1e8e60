<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.foundgine</groupId>
    <artifactId>foundgine-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>foundgine-cli</artifactId>
  <description>The foundgine command.</description>

  <dependencies>
    <dependency>
      <groupId>dev.foundgine</groupId>
      <artifactId>foundgine-postgres</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.foundgine</groupId>
      <artifactId>foundgine-server</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.foundgine</groupId>
      <artifactId>foundgine-embedded</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
    </dependency>
  </dependencies>
</project>
