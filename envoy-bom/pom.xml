<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- No parent: importing this must not also set an application's Netty, Jackson or JUnit. -->
  <groupId>dev.rivetenvoy</groupId>
  <artifactId>envoy-bom</artifactId>
  <version>0.2.0</version>
  <packaging>pom</packaging>

  <name>envoy-bom</name>
  <description>The versions of the Java envoy's modules.</description>
  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0</url>
    </license>
  </licenses>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.rivetenvoy</groupId>
        <artifactId>envoy-protocol</artifactId>
        <version>${project.version}</version>
      </dependency>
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
        <artifactId>envoy-workflows</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.rivetenvoy</groupId>
        <artifactId>envoy-inspector</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.rivetenvoy</groupId>
        <artifactId>envoy-sqlite</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.rivetenvoy</groupId>
        <artifactId>envoy-devkit</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.rivetenvoy</groupId>
        <artifactId>envoy-spring-boot-starter</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <pluginManagement>
      <plugins>
        <!-- So that "mvn spotless:apply" finds the plugin from every module. -->
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
