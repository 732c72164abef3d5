package dev.inlay.jdbc.option;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.inlay.adapter.session.Settings;
import dev.inlay.fuzz.Canary;
import dev.inlay.fuzz.Target;
import dev.inlay.lake.storage.PercentEscapes;
import java.util.List;
import java.util.stream.Stream;

/** A JDBC URL, which is parsed and never opened. No secret in it is shown. */
public final class UrlFuzzer implements Target {
  @Override
  public List<byte[]> seeds() {
    return Target.utf8(
        "/lake;threads=2;memory_limit=1.5GiB;timezone=Europe/Paris;today=2024-03-13;write=true",
        "s3://bucket/lake;s3.region=eu-west-1;s3.path_style=true;$;metadata_ttl=1.5m",
        ";model=/a.json;index_dir=/i;index_max_selectivity=0.5;temp_dir=/t;default_period=TODAY");
  }

  @Override
  public String place() {
    return "URL|^The key \\S+ takes";
  }

  @Override
  public void read(byte[] input) {
    String text = new String(input, UTF_8);
    if (Canary.isIn(text)) {
      return;
    }
    String value = text.replace(";", "") + Canary.SECRET;
    // What would end a password or a query is escaped, as it is in a URL that works.
    String password = PercentEscapes.encode(value, each -> each <= ' ' || "/?#".indexOf(each) >= 0);
    String query = PercentEscapes.encode(value, each -> each <= ' ');
    check("/lake;s3.secret_key=" + value);
    check("https://user:" + password + "@host/a.parquet");
    check("https://host/a.parquet?" + query);
    check(";model=https://host/a.json?" + query);
    check(text.replace("$", ";s3.session_token=" + Canary.SECRET + ";"));
  }

  private static void check(String rest) {
    Canary.guard(
        () -> {
          ConnectionUrl url = ConnectionUrl.parse(ConnectionUrl.PREFIX + rest, null);
          Settings settings = url.settings();
          if (!url.text().contains("***")) {
            Settings shown = ConnectionUrl.parse(url.text(), null).settings();
            assertEquals(settings.location(), shown.location());
            assertEquals(settings.lake().index(), shown.lake().index());
            assertEquals(settings.write(), shown.write());
          }
          return url.text() + Stream.of(url.describe()).map(info -> info.value).toList();
        });
  }
}
