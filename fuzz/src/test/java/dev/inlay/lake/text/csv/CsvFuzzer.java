package dev.inlay.lake.text.csv;

import dev.inlay.fuzz.Tables;
import dev.inlay.fuzz.Target;
import java.util.List;

/** A CSV file, whose dialect and types are guessed and whose values are read and searched. */
public final class CsvFuzzer implements Target {
  private static final String FILE = "fuzzed.csv";

  @Override
  public List<byte[]> seeds() {
    return Target.utf8(
        "id,name,ok\n1,\"é,\"\"\n\",true\n-2.5e3,,FALSE\n",
        "\uFEFFsep=;\r\nMy title;;\r\n;;\r\nn;d;\r\n1.234,5;04.03.2020;\r\n1 234;13/4/20 1:02 PM;",
        "'a'\t'b'\r'x'\t10:11:12.5\r",
        "a|b|c\n\"x\\\"y\"|4 Mar 2020|123456789012345678901\n007|2020-03-04T10:11:12+01:00|1\n",
        "n\n1,5\n\nNaN\n");
  }

  @Override
  public String place() {
    return FILE;
  }

  @Override
  public void read(byte[] input) {
    Tables.query(FILE, input);
  }
}
