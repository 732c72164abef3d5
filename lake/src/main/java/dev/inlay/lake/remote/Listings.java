package dev.inlay.lake.remote;

import static java.util.Objects.requireNonNull;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.Counter;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.remote.ObjectStore.Keys;
import dev.inlay.lake.remote.ObjectStore.Page;
import dev.inlay.lake.storage.Background;
import dev.inlay.lake.storage.Storage;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The folders of a bucket that one execution has listed, by prefix. Any thread may call it. */
final class Listings {
  private final String root;
  private final ObjectStore store;
  private final Retries retries;
  private final FolderSizes sizes;
  private final Map<String, Listing> whole = new ConcurrentHashMap<>();
  private final Map<String, Page> firstPages = new ConcurrentHashMap<>();
  private final Map<String, Object> turns = new ConcurrentHashMap<>();

  /** Folders whose own listing is known, but not those of the folders inside. */
  private final Set<String> shallow = ConcurrentHashMap.newKeySet();

  /** For each listing that came in one request, something that stands for that request. */
  private final Map<String, Object> soleRequests = new ConcurrentHashMap<>();

  /** For each key that was looked for in vain, the folders that had been listed by then. */
  private final Map<String, Set<String>> absentAfter = new ConcurrentHashMap<>();

  Listings(String root, ObjectStore store, Retries retries, FolderSizes sizes) {
    this.root = root;
    this.store = store;
    this.retries = retries;
    this.sizes = sizes;
  }

  @Nullable Listing known(String prefix) {
    return whole.get(prefix);
  }

  /** Whether the listing of a folder further up has shown that there is no such folder. */
  boolean isKnownAbsent(String prefix) {
    if (prefix.isEmpty()) {
      return false;
    }
    Listing around = known(Listing.above(prefix));
    return around == null
        ? isKnownAbsent(Listing.above(prefix))
        : !around.prefixes().contains(prefix);
  }

  /** Takes one request at most, however large the folder is. */
  boolean hasKeys(String prefix, QueryContext context) {
    // A page may be empty and still have a next.
    return needsMorePages(prefix, context) || !of(prefix, context).isEmpty();
  }

  /** Whether a folder's listing is still not whole after its first page. */
  boolean needsMorePages(String prefix, QueryContext context) {
    return known(prefix) == null && firstPage(prefix, context).next() != null;
  }

  Listing of(String prefix, QueryContext context) {
    Listing listing = known(prefix);
    if (listing != null) {
      return listing;
    }
    synchronized (turn(prefix)) {
      if (known(prefix) == null) {
        listDelimited(prefix, context);
      }
    }
    return requireNonNull(known(prefix));
  }

  /**
   * Lists without a delimiter those of these folders that should fit a page, several to a request
   * where they are small. That brings all the folders below them too. What it leaves is listed by
   * the delimiter when it is asked for.
   */
  void listAhead(List<String> prefixes, QueryContext context) {
    Map<String, Set<String>> families = new LinkedHashMap<>();
    List<String> alone = new ArrayList<>();
    for (String prefix : prefixes) {
      if (known(prefix) == null || shallow.remove(prefix)) {
        if (!prefix.isEmpty() && known(Listing.above(prefix)) != null) {
          families.computeIfAbsent(Listing.above(prefix), parent -> new HashSet<>()).add(prefix);
        } else {
          alone.add(prefix);
        }
      }
    }
    List<String> peers = new ArrayList<>(prefixes);
    families.keySet().forEach(parent -> peers.addAll(of(parent, context).prefixes()));
    int typical = sizes.typical(peers);
    List<List<String>> runs = new ArrayList<>();
    alone.forEach(prefix -> runs.addAll(sizes.runs(List.of(prefix), Set.of(prefix), typical)));
    families.forEach(
        (parent, wanted) ->
            runs.addAll(sizes.runs(of(parent, context).prefixes(), wanted, typical)));
    Background.forEach(runs, run -> listFlat(run, context));
  }

  /** See {@link Storage#existsAfter}. */
  boolean existsAfter(List<String> prefixes, String key, boolean expected, QueryContext context) {
    Listing around = known(Listing.parent(key));
    Object request = soleRequests.get(Listing.parent(key));
    if (expected) {
      return lookFor(key, context);
    }
    if (around == null
        || request == null
        || !prefixes.stream().map(soleRequests::get).allMatch(request::equals)) {
      return !absentAfter.getOrDefault(key, Set.of()).containsAll(prefixes)
          && lookFor(key, context);
    }
    return around.has(key);
  }

  private boolean lookFor(String key, QueryContext context) {
    Set<String> listed = Set.copyOf(whole.keySet());
    Listing found = Listing.empty();
    found.add(
        retries.run(
            root + "/" + key,
            context,
            attempt -> store.list(new Keys(key, true, null), null, attempt)));
    if (!found.has(key)) {
      absentAfter.put(key, listed);
    }
    return found.has(key);
  }

  private void listDelimited(String prefix, QueryContext context) {
    Listing listing = Listing.empty();
    Page page = firstPage(prefix, context);
    listing.add(page);
    boolean oneRequest = page.next() == null;
    while (page.next() != null) {
      page = request(new Keys(prefix, true, null), page.next(), context);
      listing.add(page);
    }
    if (keep(prefix, listing, oneRequest ? new Object() : null) && !listing.prefixes().isEmpty()) {
      shallow.add(prefix);
    }
  }

  private void listFlat(List<String> run, QueryContext context) {
    FlatListing flat = new FlatListing(run);
    boolean oneRequest = true;
    try {
      Page page = request(flat.keys(), null, context);
      while (flat.add(page)) {
        page = request(flat.keys(), page.next(), context);
        oneRequest = false;
      }
    } catch (InlayException e) {
      if (e.code() != ErrorCode.ACCESS_DENIED) {
        throw e;
      }
      return; // A policy may allow the folders' own prefixes, and not the one that they share.
    }
    Object request = oneRequest ? new Object() : null;
    flat.finish((prefix, listing) -> keep(prefix, listing, request), sizes);
  }

  private boolean keep(String prefix, Listing listing, @Nullable Object soleRequest) {
    Listing earlier = whole.putIfAbsent(prefix, listing);
    // A request that finds a folder unchanged stands for the earlier listing too.
    if (soleRequest != null && (earlier == null || earlier.equals(listing))) {
      soleRequests.put(prefix, soleRequest);
    }
    return earlier == null;
  }

  private Page firstPage(String prefix, QueryContext context) {
    synchronized (turn(prefix)) {
      Page page = firstPages.get(prefix);
      if (page == null) {
        page = request(new Keys(prefix, true, null), null, context);
        firstPages.put(prefix, page);
      }
      return page;
    }
  }

  /** Of the threads that want a folder at once, one lists it and the others wait for that. */
  private Object turn(String prefix) {
    return turns.computeIfAbsent(prefix, absent -> new Object());
  }

  private Page request(Keys keys, @Nullable String token, QueryContext context) {
    if (token == null) {
      context.counters().add(Counter.FOLDERS_LISTED, 1);
    }
    String path = root + "/" + keys.prefix();
    Page page = retries.run(path, context, attempt -> store.list(keys, token, attempt));
    if (token != null && token.equals(page.next())) {
      throw new InlayException(ErrorCode.IO, "The listing of " + path + " never ends");
    }
    return page;
  }
}
