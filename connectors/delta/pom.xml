<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.inlay</groupId>
    <artifactId>inlay-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>inlay-delta</artifactId>
  <description>Delta Lake tables.</description>

  <dependencies>
    <!-- The driver or the adapter brings it. The driver renames its libraries, so none may be used here. -->
    <dependency>
      <groupId>dev.inlay</groupId>
      <artifactId>inlay-lake</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>io.delta</groupId>
      <artifactId>delta-kernel-api</artifactId>
      <version>4.4.1</version>
      <optional>true</optional>
      <!-- It holds its own Jackson, and Inlay reads the deletion vectors. -->
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <!-- In the version of the parent's jackson-core. -->
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <version>2.18.6</version>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>runtime</scope>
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
    <!-- To write checkpoints and deletion vectors. -->
    <dependency>
      <groupId>org.duckdb</groupId>
      <artifactId>duckdb_jdbc</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.roaringbitmap</groupId>
      <artifactId>RoaringBitmap</artifactId>
      <version>1.6.23</version>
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
          </filters>
          <relocations>
            <relocation>
              <pattern>com.fasterxml.</pattern>
              <shadedPattern>dev.inlay.shaded.delta.com.fasterxml.</shadedPattern>
            </relocation>
            <relocation>
              <pattern>io.delta.</pattern>
              <shadedPattern>dev.inlay.shaded.delta.io.delta.</shadedPattern>
            </relocation>
            <relocation>
              <pattern>org.slf4j.</pattern>
              <shadedPattern>dev.inlay.shaded.delta.org.slf4j.</shadedPattern>
            </relocation>
            <relocation>
              <pattern>slf4j.</pattern>
              <shadedPattern>dev.inlay.shaded.delta.slf4j.</shadedPattern>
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
