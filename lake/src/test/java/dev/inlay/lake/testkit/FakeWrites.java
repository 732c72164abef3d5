package dev.inlay.lake.testkit;

import dev.inlay.lake.remote.Attempt;
import dev.inlay.lake.remote.ObjectStore.StoredObject;
import dev.inlay.lake.remote.ObjectWrites;
import dev.inlay.lake.remote.Payload;
import dev.inlay.lake.remote.Requests;
import dev.inlay.lake.storage.StorageWriter.IfExists;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;

/** Changes the objects of a {@link FakeBucket}. Each must be small enough for one request. */
final class FakeWrites implements ObjectWrites {
  private final Map<String, byte[]> objects;
  private final Map<String, String> marks = new HashMap<>();

  FakeWrites(Map<String, byte[]> objects) {
    this.objects = objects;
  }

  @Override
  public synchronized boolean put(Target target, Payload bytes, Attempt attempt)
      throws IOException {
    if (target.ifExists() != IfExists.REPLACE && objects.containsKey(target.key())) {
      return false;
    }
    ByteArrayOutputStream content = new ByteArrayOutputStream();
    bytes.writeTo(content, attempt);
    objects.put(target.key(), content.toByteArray());
    marks.put(target.key(), target.mark());
    return true;
  }

  @Override
  public Parts begin(Target target, Attempt attempt) {
    throw new AssertionError(target.key() + " is too large for this bucket");
  }

  @Override
  public synchronized String markOf(String key, Attempt attempt) {
    return objects.containsKey(key) ? marks.getOrDefault(key, "") : null;
  }

  @Override
  public void copy(StoredObject source, String key, Requests requests) {
    objects.put(key, objects.get(source.key()).clone());
  }

  @Override
  public void delete(StoredObject object, Attempt attempt) {
    objects.remove(object.key());
  }

  @Override
  public void abortUploads(String prefix, Predicate<String> keys, Requests requests) {
    // No upload in parts is ever begun.
  }
}
