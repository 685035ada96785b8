package io.github.flinkgrok.parse.plan;

import io.github.flinkgrok.grok.Capture;
import java.io.Serializable;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.flink.annotation.Internal;

/**
 * The value of a {@code set.<field>} option: {@code %{date} %{time}} has the fields {@code date}
 * and {@code time}, between the literals "", " " and "".
 */
@Internal
public record FieldTemplate(List<String> literals, List<String> fields) implements Serializable {
  private static final Pattern REFERENCE = Pattern.compile("%\\{([^{}]+)}");

  public static FieldTemplate parse(String text) {
    return new FieldTemplate(
        List.of(REFERENCE.split(text, -1)),
        REFERENCE.matcher(text).results().map(each -> Capture.dotted(each.group(1))).toList());
  }
}
