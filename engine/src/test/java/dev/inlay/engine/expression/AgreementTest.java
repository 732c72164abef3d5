package dev.inlay.engine.expression;

import dev.inlay.engine.type.ValueText;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.DictionaryVector;
import dev.inlay.engine.vector.Vector;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.StringJoiner;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;

/** Every formula gives DuckDB's answer for every row, and fails for the rows where DuckDB fails. */
class AgreementTest {
  private static final ZoneId ZONE = ZoneId.of("America/New_York");

  private static final String NUMBERS =
      """
      (+ i n); (- b i); (* b n); (* t t); (+ t t); (+ p i); (- p w); (* p p); (* w 2); (+ x p); (* r r); (+ r i); (- 1 x)
      (/ x n); (% p 0.3); (% b 7); (% x 2); (/ p 4); (negate i); (negate w); (negate x); (abs b); (abs p); (abs x); (sign x); (sign w)
      (round p); (round p 1); (round p -1); (round w 3); (round i -2); (round x); (round x 2); (round x -2); (round r); (trunc p); (trunc x)
      (floor p); (ceil p); (floor w); (ceil x); (power n 2); (sqrt x); (round (cbrt n) 9); (round (ln p) 9); (round (log x) 9); (log2 8); (round (log 2 p) 9)
      (round (exp n) 9); (isnan x); (isinf r); (isfinite x); (greatest i p n); (least s u); (greatest x 1); (least d '2020-01-01')
      """;
  private static final String CASTS =
      """
      ok; p; w; r; x; d; ts; ns; tz; (cast p INTEGER); (cast w BIGINT); (cast x INTEGER); (cast x DECIMAL_9_2); (cast r DECIMAL_9_2)
      (cast b SMALLINT); (cast i DECIMAL_5_1); (cast w DECIMAL_4_2); (cast p DOUBLE); (cast b DOUBLE); (cast i REAL); (cast r DOUBLE); (cast x REAL)
      (cast ok INTEGER); (cast x BOOLEAN); (cast p BOOLEAN); (cast ts DATE); (cast ts TIME); (cast tz DATE); (cast tz MICROS); (cast ts MICROS_ZONED)
      (cast d MICROS_ZONED); (cast d MICROS); (try_cast b INTEGER); (try_cast s INTEGER); (cast (cast x VARCHAR) DOUBLE); (cast (cast p VARCHAR) INTEGER)
      (cast (cast tz VARCHAR) MICROS_ZONED); (cast (cast ts VARCHAR) DATE); (cast (cast ts VARCHAR) TIME); (cast ' 12 ' INTEGER); (cast '1e2' INTEGER)
      (cast 'yes' BOOLEAN); (cast '1f' DOUBLE); (cast '2020-3-4' DATE); (cast '2020-02-30' DATE); (cast '2020-03-04T10:11' MICROS); (cast '24:00' TIME)
      (cast '2020-03-04 10:11:12+05:30' MICROS_ZONED); (cast '2020-03-04 10:11:12+02' MICROS); (cast '2020-03-04T10:11:12Z' MICROS_ZONED)
      (cast '0044-03-15 (BC)' DATE); (cast '12345-01-01' DATE); (cast 'a\\x00\\xFE' VARBINARY); (cast 'A0EEBC999C0B4EF8BB6D6BB9BD380A11' UUID)
      INTERVAL_MONTHS:'14 months'; INTERVAL_DAYS:'1 week'; INTERVAL_TIME:'1 day 02:03:04.5'; INTERVAL_TIME:'-90 minutes'
      """;
  private static final String LOGIC =
      """
      (= i n); (< i 2.5); (>= p i); (<> b p); (> x 1); (= x 0); (<= x r); (= r 0.1); (= r 0.1e0); (= p 0.1e0); (< s u); (= n '2'); (= ok 1); (< d ts)
      (> ts '2020-01-31'); (< ts tz); (= d '2020-02-29'); (is_distinct_from i n); (is_not_distinct_from s u); (is_distinct_from i NULL)
      (is_null s); (is_not_null w); (is_true ok); (is_not_true ok); (is_false ok); (is_not_false ok); (not ok); (and ok (> i 0) (< n 3)); (or ok (> i 0) (< n 0))
      (and ok NULL); (or ok NULL); (in i 1 2.5 3); (in i 1 NULL); (in r 0.1 1); (in s 'a' u); (in x 0 DOUBLE:'nan'); (in w 1 -2.5); (in d '1970-01-01')
      (coalesce i p 0); (coalesce s u); (nullif i n); (if ok s 'no'); (if (> n 0) p i); (if (< i 1000) (+ i 1) (- i 1))
      """;
  private static final String TEXT =
      """
      (length s); (strlen s); (upper s); (lower s); (|| s u); (|| s i); (concat s n u); (concat_ws u s n s); (replace s u 'x'); (reverse s); (repeat s n)
      (substring s n); (substring s 2 n); (substring s 0 n); (substring s -1 2); (substring s 2 3); (left s n); (right s n); (trim s); (ltrim s u); (rtrim s 'cb'); (trim s 'é東x')
      (split_part s u n); (split_part s ',' n); (lpad s n u); (rpad s 6 'é-'); (ascii s); (chr (+ n 9731)); (md5 s); (sha256 s); (hex s); (hex b); (unhex 'F0a')
      (like s u); (ilike s u); (like s '%bc%'); (like s '%cdef01%'); (like s 'a%c'); (like s '__'); (like s '%😀_'); (like s 'a!%c' '!'); (like s '%!_%' '!'); (ilike s 'àé')
      (starts_with s u); (ends_with s u); (contains s u); (contains s ''); (strpos s u); (strpos s 'x')
      (cardinality (map_keys NULL)); (length (list_value i n)); (list_contains (list_value i n) 2)
      """;
  private static final String TIME =
      """
      (+ d n); (- d n); (+ n d); (- d e); (- ts us); (+ ts INTERVAL_MONTHS:'1 month'); (- ts INTERVAL_DAYS:'3 days'); (+ d INTERVAL_TIME:'12 hours')
      (+ tz INTERVAL_DAYS:'1 day'); (+ tz INTERVAL_TIME:'2 hours'); (+ (cast ts TIME) INTERVAL_TIME:'13 hours'); (* INTERVAL_DAYS:'2 days' n); (+ d TIME:'10:11')
      (millennium d); (century d); (decade d); (year ts); (isoyear d); (quarter d); (month tz); (week d); (day tz); (dayofyear d); (dayofweek d); (isodow d)
      (hour tz); (hour d); (minute ts); (second ts); (millisecond ts); (microsecond ts); (nanosecond ns); (epoch ts); (epoch d); (epoch tz); (date_part 'DOW' ts); (date_part 'years' d)
      (hour (- ts us)); (day (- ts us)); (epoch (- ts us)); (month INTERVAL_MONTHS:'14 months')
      (date_trunc 'year' ts); (date_trunc 'quarter' ts); (date_trunc 'month' ts); (date_trunc 'week' ts); (date_trunc 'day' tz); (date_trunc 'hour' ts); (date_trunc 'minute' tz)
      (date_trunc 'second' ts); (date_trunc 'decade' ts); (date_trunc 'century' ts); (date_trunc 'month' tz)
      (date_diff 'day' d e); (date_diff 'week' d e); (date_diff 'month' ts us); (date_diff 'quarter' d e); (date_diff 'year' d ts); (date_diff 'hour' ts us); (date_diff 'second' ts us)
      (date_sub 'month' ts us); (date_sub 'day' ts us); (date_sub 'minute' ts us); (date_sub 'year' d e)
      (last_day ts); (make_date 2020 n 30); (to_timestamp p); (timezone 'Asia/Tokyo' tz); (timezone 'Europe/London' ts); (dayname d); (monthname ts)
      (strftime ts '%Y %y %m %-d %j %H %I %M %S %p %g %f %a %A %b %B %u %w %G %V %c %%'); (strftime tz '%x %X %z')
      """;

  private static final String ANGLES_AND_BITS =
      """
      (pi); (round (sin p) 9); (round (cos n) 9); (round (tan n) 9); (round (cot 2) 9); (round (asin 0.5) 9); (round (acos 0.5) 9); (round (atan x) 9); (round (atan2 p n) 9)
      (round (sinh n) 9); (round (cosh n) 9); (round (tanh p) 9); (round (degrees n) 9); (round (radians n) 9)
      (& i n); (| b t); (xor i t); (<< i n); (<< t t); (<< b n); (>> i n); (>> b t); (bit_count t); (bit_count b); (gcd i n); (lcm i n)
      """;

  /** Lists are compared as their joined elements, since DuckDB does not write them as JSON. */
  private static final String PATTERNS_AND_LISTS =
      """
      (regexp_matches s u); (regexp_matches s '^A.' 'i'); (regexp_full_match s '.+c'); (regexp_replace s '(a)(b)?' '\\2-\\1'); (regexp_replace s u '#' 'g'); (regexp_replace s 'b*' '-' 'g')
      (regexp_extract s '(\\w)(c)' 1); (regexp_extract s u); (array_to_string (regexp_extract_all s '[^a]c?') '/'); (array_to_string (regexp_split_to_array s '[, ]|c') '/')
      (array_to_string (string_split s (coalesce u 'c')) '/'); (translate s u 'x東'); (levenshtein s u); (sha1 s); (base64 (encode s)); (from_base64 (base64 (encode s)))
      (url_encode s); (url_decode (url_encode s)); (list_slice s n 3); (list_slice s -2 n); (list_position (list_value i n) t); (list_min (list_value i p)); (list_max (list_value s u))
      (list_has_any (list_value i n) (list_value t)); (list_has_all (list_value i n) (list_value t)); (length (list_distinct (list_value i n t)))
      (array_to_string (list_sort (list_value i n t) 'desc') '/'); (array_to_string (list_slice (list_value 1 2 3) n t) '/'); (array_to_string (list_reverse (list_append (list_value s) u)) '/')
      (length (list_concat (list_value i) NULL (list_value p))); (length (flatten (list_value (list_value i n) NULL))); (map_contains (map (list_value 1 2) (list_value s u)) n)
      (to_json s); (json_valid s); (json_extract_string (to_json (list_value s u)) n); (json_extract (to_json (list_value i n)) '$[#-1]'); (json_array_length (to_json (list_value s u)))
      (json_type (to_json i)); (json_extract '{"a": [1.50, 1e30, 1e-7, 1e17, {"b": null}]}' '/a'); (json_value '{"a": "x", "b": [1]}' (left s 1)); (json_exists '{"a": null}' '$.a')
      (array_to_string (json_extract_string '[{"a": 1}, {}, {"a": "x"}]' '$[*].a') '/')
      """;

  private static final String TIME_CONVERSIONS =
      """
      (epoch_ms ts); (epoch_ms i); (epoch_us tz); (epoch_ns ns); (make_timestamp i); (make_timestamp 2020 n 29 t 5 1.5); (make_time n 59 2.25); (yearweek d); (date_add ts INTERVAL_MONTHS:'1 month')
      (time_bucket INTERVAL_TIME:'90 minutes' ts); (time_bucket INTERVAL_DAYS:'7 days' d); (time_bucket INTERVAL_MONTHS:'5 months' ts); (time_bucket INTERVAL_DAYS:'1 day' tz)
      (time_bucket INTERVAL_TIME:'7 hours' ts us); (time_bucket '1 month' d e); (strptime (strftime ts '%d/%m/%y %I:%M:%S.%f %p') '%d/%m/%y %I:%M:%S.%f %p')
      (strptime (strftime d '%a %-d %B %Y') '%a %-d %B %Y'); (strptime '2020 60 +0130' '%Y %j %z'); (try_strptime s '%Y'); (strptime '2021-02-29' '%x')
      """;

  @Test
  void formulasAgreeWithDuckDb() throws SQLException {
    Properties settings = new Properties();
    settings.setProperty("autoinstall_known_extensions", "false");
    SoftAssertions softly = new SoftAssertions();
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:", settings);
        Statement duck = connection.createStatement()) {
      load(duck);
      Batch batch = Sample.batch();
      for (String text :
          (NUMBERS
                  + ANGLES_AND_BITS
                  + CASTS
                  + LOGIC
                  + TEXT
                  + PATTERNS_AND_LISTS
                  + TIME
                  + TIME_CONVERSIONS)
              .strip()
              .split("; |\n", -1)) {
        softly
            .assertThat(firstDifference(duck, Formula.parse(text, ZONE), batch))
            .as(text)
            .isEmpty();
      }
    }
    softly.assertAll();
  }

  private static void load(Statement duck) throws SQLException {
    StringJoiner rows = new StringJoiner(", ");
    for (int row = 0; row < Sample.ROWS; row++) {
      StringJoiner values = new StringJoiner(", ", "(" + row + ", ", ")");
      for (Sample.Column column : Sample.COLUMNS) {
        String text = column.texts().get(row);
        values.add(text == null ? "NULL" : "'" + text + "'::" + column.type());
      }
      rows.add(values.toString());
    }
    duck.execute("SET TimeZone = 'UTC'");
    duck.execute(
        "CREATE TABLE sample AS FROM (VALUES "
            + rows
            + ") v(position, "
            + String.join(", ", Sample.names())
            + ")");
    duck.execute("SET TimeZone = '" + ZONE + "'");
  }

  /** Compares flat and dictionary evaluation with DuckDB, where an error stands as NULL. */
  private static String firstDifference(Statement duck, Formula formula, Batch batch) {
    Expression expression = formula.expression();
    int[] safe = Sample.safeRows(expression, batch);
    Vector flat =
        safe.length == 0
            ? batch.column(0)
            : expression.newEvaluator().evaluate(batch.take(safe, safe.length));
    List<Vector> coded =
        batch.columns().stream()
            .<Vector>map(column -> new DictionaryVector(column, safe, safe.length))
            .toList();
    Vector viaDictionary =
        safe.length == 0 ? flat : expression.newEvaluator().evaluate(new Batch(coded, safe.length));
    try (ResultSet expected =
        duck.executeQuery(
            "SELECT try(" + formula.sql() + ")::VARCHAR FROM sample ORDER BY position")) {
      for (int row = 0; expected.next(); row++) {
        int at = Arrays.binarySearch(safe, row);
        for (Vector results : List.of(flat, viaDictionary)) {
          Object value = at < 0 ? null : results.get(at);
          String actual = value == null ? null : ValueText.format(value, expression.type(), ZONE);
          if (!Objects.equals(actual, respell(expected.getString(1)))) {
            return actual + " is not " + expected.getString(1) + " for " + inputs(expression, row);
          }
        }
      }
      return "";
    } catch (SQLException e) {
      return e.toString();
    }
  }

  /** DuckDB spells the numbers that are not finite as C does. */
  private static String respell(String text) {
    return text == null
        ? null
        : text.replaceAll("-?\\bnan\\b", "NaN").replaceAll("\\binf\\b", "Infinity");
  }

  private static List<String> inputs(Expression expression, int row) {
    return expression.columns().stream()
        .mapToObj(Sample.COLUMNS::get)
        .map(column -> column.name() + " = " + column.texts().get(row))
        .toList();
  }
}
