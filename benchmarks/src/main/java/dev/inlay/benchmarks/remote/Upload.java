package dev.inlay.benchmarks.remote;

import dev.inlay.benchmarks.data.Folders;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.Collection;
import software.amazon.awssdk.auth.credentials.EnvironmentVariableCredentialsProvider;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;

/** A copy of some tables on an S3 server, in a folder of its own, which closing removes. */
public final class Upload implements AutoCloseable {
  private static final String BUCKET = "inlay-benchmark";

  private final String folder = "run-" + System.currentTimeMillis() + "/";
  private final URI endpoint;
  private final S3Client client;

  /** The credentials are those of AWS's environment variables. */
  public Upload(URI endpoint) {
    this.endpoint = endpoint;
    client =
        S3Client.builder()
            .endpointOverride(endpoint)
            .forcePathStyle(true)
            .region(Region.US_EAST_1)
            .credentialsProvider(EnvironmentVariableCredentialsProvider.create())
            .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
            .build();
    if (client.listBuckets().buckets().stream().noneMatch(other -> other.name().equals(BUCKET))) {
      client.createBucket(request -> request.bucket(BUCKET));
    }
  }

  /** Copies the files or folders of these names, and returns the URL of the copy. */
  public String copy(Path lake, Collection<String> names) throws IOException {
    for (String name : names) {
      for (Path file : Folders.parquetFiles(lake.resolve(name))) {
        String key = folder + Folders.key(lake, file);
        client.putObject(request -> request.bucket(BUCKET).key(key), file);
      }
    }
    return "jdbc:inlay:" + location() + ";s3.endpoint=" + endpoint;
  }

  /** The folder, with a slash at its end. */
  public String location() {
    return "s3://" + BUCKET + "/" + folder;
  }

  @Override
  public void close() {
    try (client) {
      client
          .listObjectsV2Paginator(request -> request.bucket(BUCKET).prefix(folder))
          .contents()
          .forEach(
              object -> client.deleteObject(request -> request.bucket(BUCKET).key(object.key())));
    }
  }
}
