<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.rivetenvoy</groupId>
    <artifactId>envoy-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>envoy-harness</artifactId>
  <name>envoy-harness</name>
  <description>The probe host, tests against the real engine, and benchmarks. Not published.</description>

  <properties>
    <module.name>dev.rivetenvoy.harness</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.rivetenvoy</groupId>
      <artifactId>envoy-client</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.rivetenvoy</groupId>
      <artifactId>envoy-actors</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.rivetenvoy</groupId>
      <artifactId>envoy-sqlite</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>dev.rivetenvoy</groupId>
      <artifactId>envoy-devkit</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
