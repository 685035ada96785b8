package io.github.flinkgrok.testing;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * A line with a value for each kind of column that a table can declare, to be read by every route.
 */
public final class EveryType {
  private static final List<String[]> VALUES =
      """
      s       | STRING                 | Zoë-in-a-long-word
      vc      | VARCHAR(4)             | abc
      c       | CHAR(2)                | ab
      b       | BYTES                  | hello
      vb      | VARBINARY(4)           | abc
      bin     | BINARY(2)              | ab
      ok      | BOOLEAN                | yes
      i8      | TINYINT                | -8
      i16     | SMALLINT               | 1600
      i32     | INT                    | 320000
      i64     | BIGINT                 | 6400000000
      f       | FLOAT                  | 1.5
      d       | DOUBLE                 | 2.25
      narrow  | DECIMAL(4, 2)          | 12.5
      wide    | DECIMAL(24, 2)         | 12345678901234567890.25
      dt      | DATE                   | 2026-03-02
      t0      | TIME                   | 10:20:30.5
      t3      | TIME(3)                | 10:20:30.125
      ts0     | TIMESTAMP(0)           | 2026-03-02T10:20:30.5
      ts9     | TIMESTAMP(9)           | 2026-03-02T10:20:30.123456789
      ltz3    | TIMESTAMP_LTZ(3)       | 2026-03-02T10:20:30.125+01:00
      ltz6    | TIMESTAMP_LTZ(6)       | 2026-03-02T10:20:30.123456Z
      ints    | ARRAY<INT>             | 7
      times   | ARRAY<TIME(3)>         | 10:20:30
      """
          .lines()
          .map(line -> Arrays.stream(line.split("\\|")).map(String::strip).toArray(String[]::new))
          .toList();

  public static final String COLUMNS =
      join(", ", value -> value[0] + " " + value[1])
          + ", r ROW<t TIME(3), n INT>, _fields MAP<STRING, STRING>";
  public static final String PATTERN =
      join(" ", value -> "%{NOTSPACE:" + value[0] + "}")
          + " %{TIME:[r][t]} %{INT:[r][n]} %{WORD:rest}";
  public static final String LINE = join(" ", value -> value[2]) + " 10:20:30 9 more";

  /** Captures {@link #TOKEN_LINE} with every type that a token can name. */
  public static final String TOKENS =
      "%{INT:i:int} %{INT:l:long} %{NUMBER:f:float} %{NUMBER:d:double} %{WORD:b:boolean}"
          + " %{WORD:s:string} %{NOTSPACE:dt:date} %{TIME:t:time} %{NOTSPACE:ts:timestamp}";

  public static final String TOKEN_LINE =
      "1 2 1.5 2.5 true x 2026-03-02 10:20:30.125 2026-03-02T10:20:30.125Z";

  private EveryType() {}

  private static String join(String separator, Function<String[], String> part) {
    return VALUES.stream().map(part).collect(Collectors.joining(separator));
  }
}
