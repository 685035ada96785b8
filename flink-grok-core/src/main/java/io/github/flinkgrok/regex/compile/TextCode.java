package io.github.flinkgrok.regex.compile;

import static io.github.flinkgrok.regex.compile.Code.AT;
import static io.github.flinkgrok.regex.compile.Code.END;
import static io.github.flinkgrok.regex.compile.Code.RESULT;
import static io.github.flinkgrok.regex.compile.Code.RUN_END;
import static io.github.flinkgrok.regex.compile.Code.TEXT;
import static org.objectweb.asm.Opcodes.BALOAD;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IAND;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFGE;
import static org.objectweb.asm.Opcodes.IFLT;
import static org.objectweb.asm.Opcodes.IF_ICMPEQ;
import static org.objectweb.asm.Opcodes.IF_ICMPGE;
import static org.objectweb.asm.Opcodes.IF_ICMPLT;
import static org.objectweb.asm.Opcodes.IF_ICMPNE;
import static org.objectweb.asm.Opcodes.ISUB;

import io.github.flinkgrok.regex.syntax.Node;
import io.github.flinkgrok.regex.text.ByteSet;
import io.github.flinkgrok.regex.text.CharSet;
import io.github.flinkgrok.regex.text.Scan;
import java.util.Arrays;
import java.util.List;
import org.objectweb.asm.Label;

/** Emits the code that reads the text at the position: tests, steps and scans. */
final class TextCode {
  private final Code code;

  TextCode(Code code) {
    this.code = code;
  }

  /** {@code if (!set.admits(text, at, end)) goto no} */
  void guard(ByteSet set, Label no) {
    Label yes = new Label();
    code.load(AT, END);
    code.jump(IF_ICMPGE, set.edge() ? yes : no);
    testByte(0, set, no);
    code.mark(yes);
  }

  /** {@code if (!set.contains(text[at + offset])) goto no} */
  private void testByte(int offset, ByteSet set, Label no) {
    int[] members = set.members();
    if (members.length == 256) {
      return;
    }
    if (members.length == 1) {
      pushByte(offset);
      code.push((byte) members[0]);
      code.jump(IF_ICMPNE, no);
      return;
    }
    code.pushTable();
    pushByte(offset);
    code.push(0xFF);
    code.op(IAND);
    code.push(code.constants().offsetOf(set.minus(ByteSet.EDGE)));
    code.op(IADD, BALOAD);
    code.jump(IFEQ, no);
  }

  private void pushByte(int offset) {
    code.load(TEXT, AT);
    if (offset != 0) {
      code.push(offset);
      code.op(IADD);
    }
    code.op(BALOAD);
  }

  /** Consumes one byte of each set, behind a single check of the end. */
  void stepAscii(List<CharSet> sets, Label no) {
    code.load(END, AT);
    code.op(ISUB);
    code.push(sets.size());
    code.jump(IF_ICMPLT, no);
    for (int i = 0; i < sets.size(); i++) {
      testByte(i, sets.get(i).firstBytes(), no);
    }
    code.add(AT, sets.size());
  }

  /** Consumes one character of the set. */
  void step(CharSet set, Label no) {
    if (set.isAscii()) {
      stepAscii(List.of(set), no);
      return;
    }
    Label beyondAscii = new Label();
    Label done = new Label();
    guard(set.firstBytes(), no);
    pushByte(0);
    code.jump(IFLT, beyondAscii);
    code.add(AT, 1);
    code.jump(done);
    code.mark(beyondAscii);
    stepSlowly(set, false, no);
    code.mark(done);
  }

  /** Consumes one character of the set by decoding it. */
  void stepSlowly(CharSet set, boolean backward, Label no) {
    pushStepped(set, backward);
    code.store(RESULT);
    code.load(RESULT);
    code.jump(IFLT, no);
    code.copy(RESULT, AT);
  }

  private void pushStepped(CharSet set, boolean backward) {
    code.pushObject(set);
    code.load(TEXT, AT);
    pushEdge(backward);
    String name = backward ? "stepBack" : "stepForward";
    code.callVirtual(CharSet.class, name, int.class, byte[].class, int.class, int.class);
  }

  private void pushEdge(boolean backward) {
    if (backward) {
      code.pushField("start");
    } else {
      code.load(END);
    }
  }

  void peek(Node.Peek peek, Label no) {
    Label yes = new Label();
    Label present = peek.negated() ? no : yes;
    Label absent = peek.negated() ? yes : no;
    int offset = peek.behind() ? -1 : 0;
    CharSet set = peek.set();
    code.load(AT);
    pushEdge(peek.behind());
    code.jump(IF_ICMPEQ, absent);
    if (needsDecoding(set)) {
      Label ascii = new Label();
      pushByte(offset);
      code.jump(IFGE, ascii);
      pushStepped(set, peek.behind());
      code.jump(IFLT, absent);
      code.jump(present);
      code.mark(ascii);
    }
    testByte(offset, set.certainBytes(), absent);
    code.jump(present);
    code.mark(yes);
  }

  private static boolean needsDecoding(CharSet set) {
    return !set.isAscii() && !set.hasAllNonAscii();
  }

  /** Consumes as many characters of the set as there are, up to {@code max}. */
  void skip(CharSet set, int max) {
    if (max == Node.UNBOUNDED) {
      Label again = code.here();
      skipBytes(set.certainBytes());
      if (needsDecoding(set)) {
        Label done = new Label();
        guard(ByteSet.NON_ASCII, done);
        stepSlowly(set, false, done);
        code.jump(again);
        code.mark(done);
      }
    } else if (max <= 2) {
      Label done = new Label();
      for (int i = 0; i < max; i++) {
        step(set, done);
      }
      code.mark(done);
    } else if (set.isAscii()) {
      // runEnd = at + min(end - at, max)
      code.load(AT, END, AT);
      code.op(ISUB);
      code.push(max);
      code.callStatic(Math.class, "min", int.class, int.class, int.class);
      code.op(IADD);
      code.store(RUN_END);
      skipOneByOne(set.firstBytes(), RUN_END);
    } else {
      code.pushObject(set);
      code.load(TEXT, AT, END);
      code.push(max);
      code.callVirtual(
          CharSet.class, "skip", int.class, byte[].class, int.class, int.class, int.class);
      code.store(AT);
    }
  }

  /** {@code while (at < end && set.contains(text[at])) at++} */
  void skipBytes(ByteSet set) {
    ByteSet stops = ByteSet.ALL.minus(set).minus(ByteSet.EDGE);
    if (stops.equals(ByteSet.NONE)) {
      code.copy(END, AT);
    } else if (!skipByWords(set, stops)) {
      skipOneByOne(set, END);
    }
  }

  private void skipOneByOne(ByteSet set, int limit) {
    Label done = new Label();
    Label again = code.here();
    code.load(AT, limit);
    code.jump(IF_ICMPGE, done);
    testByte(0, set, done);
    code.add(AT, 1);
    code.jump(again);
    code.mark(done);
  }

  /** Scans eight bytes at a time, if at most two printable characters end the scan. */
  private boolean skipByWords(ByteSet set, ByteSet stops) {
    int[] ascii = stops.minus(ByteSet.NON_ASCII).members();
    int floor =
        ascii.length <= 2 ? 0 : 1 + Arrays.stream(ascii).filter(b -> b <= ' ').max().orElse(-1);
    int[] named = Arrays.stream(ascii).filter(b -> b >= floor).toArray();
    if (named.length > 2) {
      return false;
    }
    int first = named.length > 0 ? named[0] : 0;
    int second = named.length > 1 ? named[1] : first;
    boolean nonAscii = stops.overlaps(ByteSet.NON_ASCII);
    Label again = code.here();
    code.load(TEXT, AT, END);
    code.push(first, second, floor, nonAscii ? 1 : 0);
    code.callStatic(
        Scan.class,
        "until",
        int.class,
        byte[].class,
        int.class,
        int.class,
        int.class,
        int.class,
        int.class,
        boolean.class);
    code.store(AT);
    ByteSet falseStops =
        ByteSet.range(0, floor - 1)
            .union(ByteSet.range(first, first))
            .union(nonAscii ? ByteSet.NON_ASCII : ByteSet.NONE)
            .intersect(set);
    if (!falseStops.equals(ByteSet.NONE)) {
      Label done = new Label();
      guard(set, done);
      code.add(AT, 1);
      code.jump(again);
      code.mark(done);
    }
    return true;
  }
}
