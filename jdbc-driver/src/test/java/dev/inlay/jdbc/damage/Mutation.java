package dev.inlay.jdbc.damage;

import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;

/** The ways in which a file is damaged. */
enum Mutation {
  FLIP,
  FLIP_IN_FOOTER,
  FLIP_IN_PAGE,
  /** Four bytes that read as a huge length, whether fixed or variable. */
  INFLATE_IN_PAGE,
  FOOTER_FIELD,
  PAGE_FIELD,
  /** The same wrong count in the footer, a row group and its chunks. */
  ROW_COUNT,
  CUT;

  private static final long[] EXTREMES = {
    0,
    1,
    -1,
    1 << 16,
    100 << 20,
    1 << 30,
    Integer.MAX_VALUE,
    Integer.MIN_VALUE,
    1_000_000_000_000_000L,
    Long.MAX_VALUE
  };

  /** A number or an enum in one of Thrift's structures. */
  private record Slot(Object owner, Field field) {}

  byte[] apply(ParquetBytes file, Random random) throws IOException {
    return switch (this) {
      case FLIP -> flip(file.copy(), 0, random);
      case FLIP_IN_FOOTER -> flip(file.copy(), file.footerStart(), random);
      case FLIP_IN_PAGE ->
          file.withPage(page(file, random), (header, body) -> flip(body, 0, random));
      case INFLATE_IN_PAGE ->
          file.withPage(page(file, random), (header, body) -> inflate(body, random));
      case FOOTER_FIELD -> file.withFooter(footer -> changeField(footer, random));
      case PAGE_FIELD ->
          file.withPage(page(file, random), (header, body) -> changeField(header, random));
      case ROW_COUNT -> file.withFooter(footer -> changeRows(footer, random));
      case CUT -> cut(file.copy(), random);
    };
  }

  private static int page(ParquetBytes file, Random random) throws IOException {
    RowGroup group = oneOf(file.footer().getRow_groups(), random);
    return oneOf(file.pages(oneOf(group.getColumns(), random).getMeta_data()), random);
  }

  private static byte[] flip(byte[] bytes, int from, Random random) {
    for (int flips = random.nextInt(1, 4); flips > 0 && from < bytes.length; flips--) {
      bytes[random.nextInt(from, bytes.length)] ^= (byte) random.nextInt(1, 256);
    }
    return bytes;
  }

  /** Lengths and counts are mostly near the start of a page. */
  private static void inflate(byte[] body, Random random) {
    if (body.length >= Integer.BYTES) {
      int at = random.nextInt(Math.min(body.length - Integer.BYTES + 1, 24));
      ByteBuffer.wrap(body).putInt(at, random.nextBoolean() ? 0xFEFFFF7F : 0xFFFFFF3F);
    }
  }

  /** Takes out the end, or something before it. */
  private static byte[] cut(byte[] bytes, Random random) {
    int from = random.nextInt(1, bytes.length);
    int to =
        random.nextInt(3) == 0
            ? bytes.length
            : Math.min(bytes.length, from + random.nextInt(1, 200));
    System.arraycopy(bytes, to, bytes, from, bytes.length - to);
    return Arrays.copyOf(bytes, bytes.length - (to - from));
  }

  private static void changeRows(FileMetaData footer, Random random) {
    RowGroup group = oneOf(footer.getRow_groups(), random);
    long rows = wrong(group.num_rows, random);
    footer.num_rows += rows - group.num_rows;
    group.num_rows = rows;
    group.getColumns().forEach(chunk -> chunk.getMeta_data().setNum_values(rows));
  }

  private static void changeField(Object structure, Random random) {
    try {
      List<Slot> slots = new ArrayList<>();
      findSlots(structure, slots);
      Slot slot = oneOf(slots, random);
      Object old = slot.field.get(slot.owner);
      if (old instanceof Number number) {
        long value = wrong(number.longValue(), random);
        slot.field.set(slot.owner, old instanceof Long ? (Object) value : (Object) (int) value);
      } else {
        slot.field.set(slot.owner, oneOf(List.of(slot.field.getType().getEnumConstants()), random));
      }
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  private static void findSlots(Object owner, List<Slot> slots) throws IllegalAccessException {
    if (owner instanceof List<?> elements) {
      for (Object element : elements) {
        findSlots(element, slots);
      }
      return;
    }
    for (Field field : owner.getClass().getFields()) {
      Object value = Modifier.isStatic(field.getModifiers()) ? null : field.get(owner);
      if (value instanceof Long || value instanceof Integer || value instanceof Enum<?>) {
        slots.add(new Slot(owner, field));
      } else if (value != null) {
        findSlots(value, slots);
      }
    }
  }

  private static long wrong(long right, Random random) {
    return switch (random.nextInt(4)) {
      case 0 -> right + random.nextInt(-3, 4);
      case 1 -> right << random.nextInt(1, 20);
      default -> EXTREMES[random.nextInt(EXTREMES.length)];
    };
  }

  private static <T> T oneOf(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
