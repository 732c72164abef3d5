<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.inlay</groupId>
    <artifactId>inlay-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>inlay-feather</artifactId>
  <description>Feather (Arrow IPC) files.</description>

  <dependencies>
    <!-- The driver or the adapter brings it. The driver renames its libraries, so none may be used here. -->
    <dependency>
      <groupId>dev.inlay</groupId>
      <artifactId>inlay-lake</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.arrow</groupId>
      <artifactId>arrow-format</artifactId>
      <version>19.0.0</version>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>at.yawk.lz4</groupId>
      <artifactId>lz4-java</artifactId>
      <version>1.14.1</version>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>dev.inlay</groupId>
      <artifactId>inlay-jdbc</artifactId>
      <classifier>plain</classifier>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.inlay</groupId>
      <artifactId>inlay-adapter</artifactId>
      <scope>test</scope>
    </dependency>
    <!-- The test kit's bucket. -->
    <dependency>
      <groupId>dev.inlay</groupId>
      <artifactId>inlay-lake</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <!-- Or a second build would shade the shaded jar. -->
          <forceCreation>true</forceCreation>
        </configuration>
      </plugin>
      <!-- The jar holds its libraries under names of its own, so they are optional above. -->
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <configuration>
          <artifactSet>
            <excludes>
              <exclude>org.jspecify</exclude>
            </excludes>
          </artifactSet>
          <filters combine.children="append">
            <filter>
              <artifact>*:*</artifact>
              <excludes>
                <exclude>META-INF/maven/**</exclude>
                <exclude>META-INF/versions/**</exclude>
              </excludes>
            </filter>
            <filter>
              <!-- Renamed classes cannot bind its native code. -->
              <artifact>at.yawk.lz4:*</artifact>
              <excludes>
                <exclude>**/*.dll</exclude>
                <exclude>**/*.dylib</exclude>
                <exclude>**/*.so</exclude>
              </excludes>
            </filter>
          </filters>
          <relocations>
            <relocation>
              <pattern>com.google.flatbuffers.</pattern>
              <shadedPattern>dev.inlay.shaded.feather.com.google.flatbuffers.</shadedPattern>
            </relocation>
            <relocation>
              <pattern>net.jpountz.</pattern>
              <shadedPattern>dev.inlay.shaded.feather.net.jpountz.</shadedPattern>
            </relocation>
            <relocation>
              <pattern>org.apache.arrow.</pattern>
              <shadedPattern>dev.inlay.shaded.feather.org.apache.arrow.</shadedPattern>
            </relocation>
          </relocations>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
