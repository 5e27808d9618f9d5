<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.rivetenvoy</groupId>
    <artifactId>envoy-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>envoy-protocol</artifactId>
  <name>envoy-protocol</name>
  <description>The envoy protocol's messages and their BARE codec.</description>

  <properties>
    <module.name>dev.rivetenvoy.protocol</module.name>
  </properties>
</project>
