package io.github.flinkgrok.cli.output;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.io.CharacterEscapes;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import io.github.flinkgrok.event.Reject;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/** Writes one JSON object per line. */
public final class JsonLines {
  private static final JsonFactory FACTORY =
      new JsonFactoryBuilder()
          .rootValueSeparator((String) null)
          .characterEscapes(new TerminalEscapes())
          .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
          .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
          .build();

  private final JsonGenerator json;
  private final List<JsonValues.Writer> fields;

  public JsonLines(ResultStream out, RowType type) {
    try {
      json = FACTORY.createGenerator(out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    fields = JsonValues.fieldsOf(type);
  }

  /** Each value of a row, as it would be written here. */
  public static List<String> values(RowType type, RowData row) {
    List<String> values = new ArrayList<>();
    for (int i = 0; i < type.getFieldCount(); i++) {
      StringWriter text = new StringWriter();
      try (JsonGenerator json = FACTORY.createGenerator(text)) {
        JsonValues.field(type.getTypeAt(i), i).write(json, row);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      values.add(text.toString());
    }
    return values;
  }

  /** A row that updates or deletes an earlier one says so in {@code _op}. */
  public void write(RowData row) {
    try {
      json.writeStartObject();
      if (row.getRowKind() != RowKind.INSERT) {
        json.writeStringField("_op", row.getRowKind().shortString());
      }
      for (JsonValues.Writer field : fields) {
        field.write(json, row);
      }
      endLine();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Writes a reject, after some columns of its row.
   *
   * @param columns their positions
   */
  public void write(Reject reject, RowData row, List<Integer> columns) {
    try {
      json.writeStartObject();
      for (int column : columns) {
        fields.get(column).write(json, row);
      }
      json.writeStringField("_unmatched_rows", reject.text());
      json.writeStringField("_error", reject.error());
      endLine();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public void flush() {
    try {
      json.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void endLine() throws IOException {
    json.writeEndObject();
    json.writeRaw('\n');
  }

  /** JSON itself lets DEL, the C1 controls and the direction marks through. */
  private static final class TerminalEscapes extends CharacterEscapes {
    private static final long serialVersionUID = 1L;

    private final int[] ascii = standardAsciiEscapesForJSON();

    TerminalEscapes() {
      ascii[0x7f] = ESCAPE_STANDARD;
    }

    @Override
    public int[] getEscapeCodesForAscii() {
      return ascii;
    }

    @Override
    public @Nullable SerializableString getEscapeSequence(int c) {
      return Character.isISOControl(c) || Character.getType(c) == Character.FORMAT
          ? new SerializedString(String.format(Locale.ROOT, "\\u%04X", c))
          : null;
    }
  }
}
