package dev.inlay.lake.managed;

import dev.inlay.lake.storage.Boundary;
import dev.inlay.lake.storage.Folder;
import dev.inlay.lake.storage.StorageOptions;
import dev.inlay.lake.storage.address.Address;

/** A managed table's folder, and how far the paths in its records may lead. */
public record TableFolder(Folder root, Boundary boundary, StorageOptions storage) {
  /** What a path or a URI in the table's records means. A relative one starts at the root. */
  public Address resolve(String written) {
    if (root.storage().resolve(Address.whole(root, written)) == null) {
      boundary.refuseIfClosed(written);
    }
    Address address = Address.of(root, written, storage);
    // The folder itself may be a link out of the location, as any table's may.
    if (!address.path().startsWith(root.pathOf("")) || address.path().contains("/../")) {
      boundary.check(address.path());
    }
    return address;
  }
}
