package io.github.flinkgrok.decode;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/**
 * Drops a byte-order mark and turns the declared charset into UTF-8. UTF-8 itself passes through
 * unchecked and uncopied. Bytes that another charset does not allow become 0xFF, so that one check
 * of each event finds them all.
 */
@Internal
public final class Decoder extends Filter {
  private static final ByteOrderMark[] MARKS = ByteOrderMark.values();
  private static final Pattern SHIFTING =
      Pattern.compile(".*(2022|5022|JISAutoDetect|ISCII|IBM93[03579]|IBM1364|-BOM).*");
  private static final int INVALID = 0xFF;
  private static final int CHARS_AT_ONCE = 1024;

  private final Charset declared;
  private final Bytes undecoded = new Bytes();
  private boolean begun;
  private @Nullable ByteOrderMark mark;
  private @Nullable Transcoder transcoder;

  public Decoder(Charset declared, Origin origin, Function<Origin, Stage> next) {
    super(origin, next);
    this.declared = declared;
  }

  /** Whether the meaning of a byte depends on earlier ones, in state that the JDK does not show. */
  public static boolean hasShiftState(Charset charset) {
    return SHIFTING.matcher(charset.name()).matches();
  }

  /** How many of the last bytes are the start of a character or of a byte-order mark. */
  public int undecodedBytes() {
    return undecoded.length();
  }

  /** Skips the search for a byte-order mark, because the input does not begin at its start. */
  public void beginMidway() {
    begun = true;
  }

  /** The charset of the input's byte-order mark, if that is not the declared one; else null. */
  public @Nullable Charset otherCharset() {
    return mark == null || mark.belongsTo(declared) ? null : mark.charset;
  }

  @Override
  public void accept(byte[] bytes, int start, int end) {
    int i = start;
    if (!begun && undecoded.isEmpty() && i < end && bytes[i] > 0) {
      begun = true;
    }
    while (!begun && i < end) {
      undecoded.add(bytes[i++]);
      begin(false);
    }
    if (charset().equals(UTF_8)) {
      give(bytes, i, end);
      taken += end - i;
      return;
    }
    while (i < end) {
      int sliceEnd = i + Math.min(end - i, SLICE_BYTES);
      undecoded.add(bytes, i, sliceEnd);
      decode();
      i = sliceEnd;
    }
  }

  private Charset charset() {
    return mark != null && mark.belongsTo(declared) ? mark.charset : declared;
  }

  /** Decides whether there is a byte-order mark, unless more bytes could still change that. */
  private void begin(boolean now) {
    for (ByteOrderMark candidate : MARKS) {
      if (candidate.agrees(undecoded.array(), undecoded.length())) {
        if (undecoded.length() >= candidate.length()) {
          mark = candidate;
          break;
        }
        if (!now) {
          return;
        }
      }
    }
    begun = true;
    if (mark != null) {
      undecoded.dropFirst(mark.length());
      taken = mark.length();
      marks.put(0, taken);
    }
    decode();
  }

  private void decode() {
    if (charset().equals(UTF_8)) {
      give(undecoded.array(), 0, undecoded.length());
      taken += undecoded.length();
      undecoded.clear();
    } else {
      transcoder().run();
      giveOut();
    }
  }

  private Transcoder transcoder() {
    if (transcoder == null || !transcoder.charset.equals(charset())) {
      transcoder = new Transcoder(charset());
    }
    return transcoder;
  }

  @Override
  public void flush(boolean last) {
    if (!begun && !undecoded.isEmpty()) {
      begin(true);
    }
    if (last && !undecoded.isEmpty()) {
      marks.put(outPosition(), taken);
      undecoded.clear();
      out.add(INVALID);
      giveOut();
    }
    super.flush(last);
  }

  /** Half a character does not count: a flush keeps it, or all later bytes would be misaligned. */
  @Override
  public long held() {
    return begun || undecoded.isEmpty() ? super.held() : 0;
  }

  @Override
  public void state(StageState state) {
    begun = state.flag(begun);
    String name = state.text(mark == null ? "" : mark.name());
    // Version 1 wrote UTF_16LE_MARK, or UTF_16LE_TEXT for a byte order that it had guessed.
    String current = state.version() > 1 ? name : name.replaceFirst("_MARK$|_TEXT$", "");
    mark = name.isEmpty() ? null : ByteOrderMark.valueOf(current);
    state.bytes(undecoded);
    marks.setSlope(slope(charset()));
    super.state(state);
  }

  /** The bytes that an ASCII character takes, as far as the name tells. */
  private static int slope(Charset charset) {
    return charset.name().startsWith("UTF-16") ? 2 : charset.name().startsWith("UTF-32") ? 4 : 1;
  }

  /** LF in the other byte order is U+0A00, which Unicode does not assign. */
  private static boolean isSwappedLineEnd(int codePoint) {
    return codePoint == '\n' << Byte.SIZE;
  }

  /** Runs the JDK's decoder, and marks where each character came from. */
  private final class Transcoder {
    private final Charset charset;
    private final CharsetDecoder decoder;
    private final char[] chars = new char[CHARS_AT_ONCE];
    private final CharBuffer decoded = CharBuffer.wrap(chars);

    /** The bytes for each char, or 0 if that varies, and chars are decoded one at a time. */
    private final int width;

    Transcoder(Charset charset) {
      this.charset = charset;
      boolean singleByte = charset.canEncode() && charset.newEncoder().maxBytesPerChar() == 1;
      this.width = singleByte ? 1 : slope(charset) == 2 ? 2 : 0;
      // The decoders without a byte order would look for a mark again after every restore.
      boolean unordered = charset.name().equals("UTF-16") || charset.name().equals("UTF-32");
      this.decoder = (unordered ? Charset.forName(charset.name() + "BE") : charset).newDecoder();
    }

    void run() {
      marks.setSlope(slope(charset));
      ByteBuffer in = ByteBuffer.wrap(undecoded.array(), 0, undecoded.length());
      CoderResult result;
      do {
        long from = taken + in.position();
        result = decoder.decode(in, decoded.clear().limit(width == 0 ? 1 : chars.length), false);
        if (result.isOverflow() && decoded.position() == 0) {
          result = decoder.decode(in, decoded.limit(2), false);
        }
        for (int i = 0; i < decoded.position(); ) {
          int codePoint = Character.codePointAt(chars, i, decoded.position());
          marks.put(outPosition(), from + (long) i * width);
          if (width == 2 && isSwappedLineEnd(codePoint)) {
            out.add(INVALID);
          } else {
            out.addCodePoint(codePoint);
          }
          i += Character.charCount(codePoint);
        }
        if (result.isError()) {
          marks.put(outPosition(), taken + in.position());
          out.add(INVALID);
          // A lone surrogate is reported together with the unit after it, which may be a line end.
          in.position(in.position() + (width == 0 ? result.length() : width));
        }
      } while (!result.isUnderflow());
      taken += in.position();
      undecoded.dropFirst(in.position());
    }
  }
}
