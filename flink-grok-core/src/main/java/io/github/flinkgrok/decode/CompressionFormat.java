package io.github.flinkgrok.decode;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The compression and archive formats that are recognised. A signature is a regex over the file's
 * first bytes in hex, and is long enough that no text begins with it.
 */
@SuppressWarnings("ImmutableEnumChecker") // The lists come from List.of.
enum CompressionFormat {
  GZIP("gzip", "1f8b", ".gz", ".gzip", ".tgz"),
  BZIP2("bzip2", "425a683[1-9](314159265359|177245385090)", ".bz2", ".bzip2"),
  ZSTD("zstd", "28b52ffd|5.2a4d18", ".zst", ".zstd"),
  XZ("xz", "fd377a585a00", ".xz"),
  LZMA("lzma", "5d0000", ".lzma"),
  LZIP("lzip", "4c5a495001", ".lz"),
  ZIP("zip", "504b(0304|0506|0708)", ".zip"),
  LZ4("lz4", "04224d18|02214c18", ".lz4"),
  SNAPPY("snappy", "ff060000734e61507059|82534e41505059", ".snappy", ".sz"),
  SEVEN_ZIP("7z", "377abcaf271c", ".7z"),
  RAR("rar", "526172211a07", ".rar"),
  LZO("lzo", "894c5a4f00", ".lzo"),
  COMPRESS("Unix compress", "1f9d", ".z"),
  // Of zlib's headers, 785e is the text "x^", and 78da can begin UTF-8 text.
  DEFLATE("deflate", "78(01|9c|da[^89ab])", ".deflate", ".zz"),
  BROTLI("brotli", "(?!)", ".brotli"),
  TAR("tar", ".{514}7573746172(00|202000)", ".tar");

  static final int HEAD_BYTES = 265;

  private final String label;
  private final Pattern signature;
  private final List<String> suffixes;

  CompressionFormat(String label, String signature, String... suffixes) {
    this.label = label;
    this.signature = Pattern.compile(signature);
    this.suffixes = List.of(suffixes);
  }

  static @Nullable CompressionFormat ofContent(byte[] head) {
    String hex = HexFormat.of().formatHex(head);
    return Arrays.stream(values())
        .filter(packing -> packing.signature.matcher(hex).lookingAt())
        .findFirst()
        .orElse(null);
  }

  static @Nullable CompressionFormat ofName(String fileName) {
    String name = fileName.toLowerCase(Locale.ROOT);
    return Arrays.stream(values())
        .filter(packing -> packing.suffixes.stream().anyMatch(name::endsWith))
        .findFirst()
        .orElse(null);
  }

  boolean isSupported() {
    return this == GZIP || this == BZIP2 || this == ZSTD;
  }

  @Override
  public String toString() {
    return label;
  }
}
