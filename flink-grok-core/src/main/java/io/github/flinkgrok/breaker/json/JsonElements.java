package io.github.flinkgrok.breaker.json;

import io.github.flinkgrok.breaker.BreakerType;
import io.github.flinkgrok.breaker.settings.BreakerSettings;
import io.github.flinkgrok.breaker.text.Emitter;
import io.github.flinkgrok.breaker.text.TextSpan;
import io.github.flinkgrok.decode.StageState;
import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.Fields;
import io.github.flinkgrok.regex.text.Scan;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes events of the values that {@link JsonDocuments} has found. */
final class JsonElements {
  private static final List<String> FLOW_TUPLE =
      List.of(
          "timestamp",
          "sourceIp",
          "destinationIp",
          "sourcePort",
          "destinationPort",
          "protocol",
          "flowDirection",
          "flowState",
          "flowEncryption",
          "packetsSent",
          "bytesSent",
          "packetsReceived",
          "bytesReceived");

  private final Emitter emitter;
  private final BreakerSettings.JsonArray settings;
  private final JsonFields objects;

  /** For keys, parent fields and other elements, which are wanted whatever their names. */
  private final JsonFields values = new JsonFields();

  private final ParentFields parents = new ParentFields();

  JsonElements(Emitter emitter, BreakerSettings.JsonArray settings) {
    this.emitter = emitter;
    this.settings = settings;
    this.objects = new JsonFields(emitter.wantedFields());
  }

  void element(TextSpan text) {
    Event event = parse(text, text.bytes[text.start] == '{' ? null : "value");
    if (event == null) {
      return;
    }
    Fields fields = event.fields();
    if (text.bytes[text.start] == '"') {
      event.setText(fields.bytes(0), fields.start(0), fields.end(0));
    }
    if (text.bytes[text.start] != '{' || !settings.extractAll()) {
      fields.keepOnly(text.bytes[text.start] == '{' ? settings.timeField() : "");
      event.containers().clear();
    }
    if (settings.type() == BreakerType.AZURE_VNET_FLOW && !splitTuple(event)) {
      emitter.malformed(text, "a flow tuple has " + FLOW_TUPLE.size() + " values");
      return;
    }
    parents.copyTo(fields);
    emitter.send(event);
  }

  /** The text of a quoted key; null if it was rejected. */
  @Nullable String key(TextSpan text) {
    Event event = parse(text, "key");
    return event == null ? null : event.fields().text(0);
  }

  void parent(int depth, String key, TextSpan text) {
    Event event = parse(text, key);
    if (event != null && !parents.add(depth, event.fields(), emitter.maxEventBytes())) {
      emitter.tooLong(text);
    }
  }

  void leave(int depth) {
    parents.leave(depth);
  }

  void state(StageState state) {
    parents.state(state);
  }

  /**
   * @param name null for an object whose keys need no prefix
   */
  private @Nullable Event parse(TextSpan text, @Nullable String name) {
    Event event = emitter.open(text);
    if (event == null) {
      return null;
    }
    String fault = name == null ? objects.readObject(event) : values.readValue(event, name);
    if (fault != null) {
      emitter.malformed(text, fault);
      return null;
    }
    return event;
  }

  private static boolean splitTuple(Event event) {
    int start = event.start();
    for (int i = 0; i < FLOW_TUPLE.size(); i++) {
      if (start > event.end()) {
        return false;
      }
      int end = Scan.until(event.bytes(), start, event.end(), ',');
      event.fields().add(FLOW_TUPLE.get(i), event.bytes(), start, end);
      start = end + 1;
    }
    return start > event.end();
  }
}
