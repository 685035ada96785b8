package io.github.flinkgrok.breaker.json;

import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.breaker.BreakerType;
import io.github.flinkgrok.breaker.settings.BreakerSettings;
import io.github.flinkgrok.breaker.text.Emitter;
import io.github.flinkgrok.breaker.text.PendingEvent;
import io.github.flinkgrok.breaker.text.TextSpan;
import io.github.flinkgrok.decode.Stage;
import io.github.flinkgrok.decode.StageState;
import io.github.flinkgrok.grok.Globs;
import io.github.flinkgrok.regex.text.Scan;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.annotation.Internal;

/**
 * Walks JSON documents down a dotted path, through any arrays on the way, to the array whose
 * elements are the events. Only the brackets on that path are followed here; every other value is
 * passed over or collected whole, according to its {@link Role}.
 */
@Internal
public final class JsonDocuments implements Stage {
  private static final int DEEPEST = 64;

  /** What the value that is being scanned is for. */
  private enum Role {
    BETWEEN_VALUES,
    KEY,
    ELEMENT,
    PARENT_FIELD,
    UNWANTED,
    STRAY,
    STRAY_LINE,
    NO_ARRAY
  }

  /** Saved state holds an index into this list. */
  private static final List<Role> ROLES = List.of(Role.values());

  /** An open bracket, and how many characters of the path, with a dot added, lead to it. */
  private record Level(boolean array, int matched) {
    /** Whether the path starts here: in an object at the root, or in an array at the root. */
    boolean isDocument() {
      return !array && matched == 0;
    }
  }

  private static final Level BLANK = new Level(false, 0);

  private final Emitter emitter;
  private final BreakerSettings.JsonArray settings;
  private final String path;
  private final JsonElements elements;
  private final Globs parentKeys;
  private final PendingEvent pending;
  private final DocumentHead head;
  private final SecondLine secondLine;
  private final JsonValueScanner scanner = new JsonValueScanner();
  private final List<Level> levels = new ArrayList<>();
  private final TextSpan span = new TextSpan();
  private Role role = Role.BETWEEN_VALUES;
  private boolean afterKey;
  private String key = "";
  private boolean justOpened;
  private boolean arrayFound;
  private long documentLine;
  private long valueLine;

  /** Parent fields at depths below this come too late: events in their object have gone out. */
  private int lateBelow;

  public JsonDocuments(Emitter emitter, BreakerSettings.JsonArray settings) {
    this.emitter = emitter;
    this.settings = settings;
    this.path = settings.arrayField().isEmpty() ? "" : settings.arrayField() + ".";
    this.elements = new JsonElements(emitter, settings);
    this.parentKeys = new Globs(settings.parentFields());
    this.pending = new PendingEvent(emitter, this::value);
    this.head = new DocumentHead(emitter.maxEventBytes());
    this.secondLine = new SecondLine(settings.arrayField(), emitter.maxEventBytes());
  }

  @Override
  public void accept(byte[] bytes, int start, int end) {
    for (int i = start; i < end; ) {
      if (!secondLine.isEmpty() || (secondLine.beginsWith(bytes[i]) && isInDocument())) {
        i = secondLine.add(bytes, i, end);
        if (i < end) {
          releaseSecondLine(bytes[i]);
        }
      } else {
        int lineEnd = Scan.until(bytes, i, end, '\n');
        int next = Math.min(lineEnd + 1, end);
        walk(bytes, i, next);
        secondLine.passed(lineEnd > i, lineEnd < end);
        i = next;
      }
    }
  }

  /** False between the documents of a root array. */
  private boolean isInDocument() {
    return path.isEmpty() ? !levels.isEmpty() : levels.stream().anyMatch(Level::isDocument);
  }

  private void releaseSecondLine(byte next) {
    if (secondLine.isDocument(next)) {
      cutOff();
    }
    byte[] held = secondLine.release();
    accept(held, 0, held.length);
  }

  private void walk(byte[] bytes, int start, int end) {
    for (int i = start; i < end; ) {
      if (head.room() == 0) {
        stopHead();
      }
      int limit = i + Math.min(end - i, head.room());
      i = role == Role.BETWEEN_VALUES ? punctuation(bytes, i) : scanValue(bytes, i, limit);
    }
  }

  /** Takes one byte, unless it begins a value. */
  private int punctuation(byte[] bytes, int i) {
    byte next = bytes[i];
    Level top = levels.isEmpty() ? null : levels.get(levels.size() - 1);
    boolean closes = top != null && next == (top.array ? ']' : '}');
    boolean separates = TextSpan.isWhite(next) || next == ',' || (next == ':' && afterKey);
    if (!separates && !closes) {
      justOpened = false;
      role = top == null ? beginDocument(next) : beginValue(top, next);
      if (role != Role.BETWEEN_VALUES) {
        valueLine = pending.linesBefore();
        return i;
      }
    }
    head.add(bytes, i, i + 1);
    pending.skip(bytes, i, i + 1);
    if (closes) {
      close();
    }
    return i + 1;
  }

  private Role beginDocument(byte first) {
    if (first != '[' && first != '{') {
      return Role.STRAY_LINE;
    }
    if (first == '{' && path.isEmpty()) {
      return Role.ELEMENT;
    }
    // An array at the root holds documents, and need not contain the array field itself.
    arrayFound = true;
    documentLine = pending.linesBefore();
    secondLine.beginDocument();
    return open(first, 0);
  }

  private Role beginValue(Level top, byte first) {
    boolean container = first == '{' || first == '[';
    if (top.array) {
      if (top.matched == path.length()) {
        return Role.ELEMENT;
      }
      return container && levels.size() < DEEPEST ? open(first, top.matched) : Role.NO_ARRAY;
    }
    if (!afterKey) {
      afterKey = first == '"';
      key = "";
      return afterKey ? Role.KEY : Role.STRAY;
    }
    afterKey = false;
    int matched = top.matched + key.length() + 1;
    if (path.startsWith(key + ".", top.matched)) {
      if (first == '[' || (container && matched < path.length())) {
        return open(first, matched);
      }
      // Reject this member now: its siblings' elements would make the document look complete.
      if (first != 'n' && levels.stream().anyMatch(level -> level.array && level.matched > 0)) {
        return Role.NO_ARRAY;
      }
    }
    boolean topLevel = top.matched == 0;
    boolean copied =
        settings.type() == BreakerType.AZURE_VNET_FLOW
            ? !topLevel && !container
            : topLevel && parentKeys.match(key);
    return copied ? Role.PARENT_FIELD : Role.UNWANTED;
  }

  private Role open(byte bracket, int matched) {
    Level level = new Level(bracket == '[', matched);
    levels.add(level);
    justOpened = true;
    if (level.isDocument()) {
      documentLine = pending.linesBefore();
      secondLine.beginDocument();
      head.begin(pending.position(), documentLine);
      arrayFound = false;
    }
    if (bracket == '[' && matched == path.length()) {
      arrayFound = true;
      if (settings.parentFields().isEmpty()) {
        stopHead();
      }
    }
    return Role.BETWEEN_VALUES;
  }

  private void close() {
    Level closed = levels.get(levels.size() - 1);
    arrayFound |= justOpened && closed.array;
    justOpened = afterKey = false;
    if (closed.isDocument()) {
      if (!arrayFound) {
        rejectForNoArray(head.text(pending.position(), pending.linesBefore()));
      }
      endDocument();
    }
    elements.leave(levels.size());
    levels.remove(levels.size() - 1);
    lateBelow = Math.min(lateBelow, levels.size() + 1);
  }

  private void rejectForNoArray(TextSpan text) {
    emitter.malformed(text, "the JSON document has no array at " + quote(settings.arrayField()));
  }

  private int scanValue(byte[] bytes, int start, int limit) {
    boolean wholeLine = role == Role.STRAY_LINE;
    int end = wholeLine ? Scan.until(bytes, start, limit, '\n') : scanner.scan(bytes, start, limit);
    head.add(bytes, start, end);
    if (role == Role.UNWANTED) {
      pending.skip(bytes, start, end);
    } else {
      pending.add(bytes, start, end);
    }
    if (wholeLine ? end < limit : scanner.isComplete()) {
      // Where documents take one line each, the next line is the next document.
      boolean endsDocument =
          scanner.wasCutAtLineEnd() && !levels.isEmpty() && valueLine == documentLine;
      if (endsDocument) {
        cutOff();
      } else {
        endValue();
      }
    }
    return end;
  }

  private void endValue() {
    pending.end();
    role = Role.BETWEEN_VALUES;
    scanner.state(StageState.CLEAR);
  }

  private void value(TextSpan text) {
    if (role == Role.ELEMENT && head.isGrowing()) {
      head.defer(text);
    } else if (role == Role.ELEMENT) {
      lateBelow = levels.size() + 1;
      elements.element(text);
    } else if (role == Role.KEY) {
      String read = elements.key(text);
      key = read == null ? "" : read;
    } else if (role == Role.NO_ARRAY) {
      rejectForNoArray(text);
    } else if (role != Role.PARENT_FIELD) {
      emitter.malformed(text, "invalid JSON: this text cannot stand here");
    } else if (levels.size() < lateBelow) {
      emitter.malformed(
          text, "the field " + quote(key) + " comes too late for the events before it");
    } else {
      elements.parent(levels.size(), key, text);
    }
  }

  private void stopHead() {
    if (head.stop(elements::element)) {
      lateBelow = levels.size() + 1;
    }
    if (arrayFound) {
      head.forgetText();
    }
  }

  private void endDocument() {
    arrayFound = true;
    stopHead();
    elements.leave(0);
    lateBelow = 0;
  }

  /** Rejects what is left of a document, and looks for the next. */
  private void cutOff() {
    rejectRest("the JSON document is cut off", true);
    endValue();
    endDocument();
    levels.clear();
    justOpened = afterKey = false;
  }

  private void rejectRest(String detail, boolean evenIfEmpty) {
    if (!arrayFound && head.isGrowing()) {
      emitter.malformed(head.text(pending.position(), pending.linesBefore()), detail);
      pending.end(alreadyRejected -> {});
      stopHead();
      return;
    }
    stopHead();
    if (evenIfEmpty && pending.isEmpty()) {
      emitter.malformed(
          span.set(span.bytes, 0, 0, pending.position(), pending.linesBefore()), detail);
    }
    pending.end(rest -> emitter.malformed(rest, detail));
  }

  @Override
  public void flush(boolean last) {
    if (!secondLine.isEmpty()) {
      releaseSecondLine(SecondLine.NO_BYTE);
    }
    if (levels.isEmpty()) {
      if (last || role == Role.STRAY_LINE) {
        endValue();
        return;
      }
    } else if (last) {
      cutOff();
      return;
    }
    // On a stream the rest may still come: the place in the document stays.
    rejectRest("the input fell silent inside a JSON value", false);
    if (role != Role.BETWEEN_VALUES && role != Role.UNWANTED) {
      role = Role.STRAY;
    }
  }

  @Override
  public long held() {
    return Math.min(head.held(), secondLine.isEmpty() ? pending.held() : pending.position());
  }

  @Override
  public void state(StageState state) {
    role = state.choice(role, ROLES);
    afterKey = state.flag(afterKey);
    key = state.text(key);
    justOpened = state.flag(justOpened);
    arrayFound = state.flag(arrayFound);
    documentLine = state.number(documentLine);
    lateBelow = state.count(lateBelow);
    state.list(levels, BLANK, each -> new Level(state.flag(each.array), state.count(each.matched)));
    scanner.state(state);
    pending.state(state);
    head.state(state);
    elements.state(state);
    valueLine = state.number(valueLine);
    secondLine.state(state);
  }
}
