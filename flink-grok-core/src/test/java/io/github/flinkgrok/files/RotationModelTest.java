package io.github.flinkgrok.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.FileUtils;
import org.apache.flink.util.function.SupplierWithException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Writers and logrotate take their steps at random, and between any two the job polls, reads a
 * little, checkpoints or restores. Every event must come out once, and whole.
 */
class RotationModelTest {
  private static final int SCHEDULES = 2000 * Integer.getInteger("rounds.factor", 1);
  private static final int STEPS = 45;

  /** In these, a copy is renamed or grows while a log holds only the line that all begin with. */
  private static final int[] RARE_SCHEDULES = {2183, 2729};

  /** What the logs look like. All but the first begin alike. */
  private enum Style {
    TRACES("indented", ""),
    FIRST_LINE("line", "started\n"),
    CSV("csv", "n,note\n"),
    LONG_BANNER(
        "header", "#Remark: %s\n".formatted("x".repeat(90)).repeat(180) + "#Fields: n note\n");

    final String breaker;
    final String preamble;

    Style(String breaker, String preamble) {
      this.breaker = breaker;
      this.preamble = preamble;
    }
  }

  private interface Step {
    void take() throws IOException;
  }

  @TempDir Path root;
  private Random random;
  private Style style;
  private Following job;
  private List<String> written;
  private long modified;

  @Test
  void everyEventComesOnce() throws IOException {
    for (int seed :
        IntStream.concat(IntStream.of(RARE_SCHEDULES), IntStream.range(0, SCHEDULES))
            .distinct()
            .toArray()) {
      Path folder = Files.createDirectory(root.resolve("schedule" + seed));
      try {
        run(seed, folder);
      } catch (IOException | RuntimeException | AssertionError e) {
        throw new AssertionError("Schedule " + seed + " of " + style, e);
      }
      FileUtils.deleteDirectory(folder.toFile());
    }
  }

  private void run(int seed, Path folder) throws IOException {
    random = new Random(seed * 0x9E3779B97F4A7C15L);
    style = Style.values()[seed % Style.values().length];
    written = new ArrayList<>();
    job =
        new Following(
            folder,
            "grok.breaker",
            style.breaker,
            "source.split-size",
            random.nextBoolean() ? "9 kb" : "1 mb");
    List<Program> programs =
        List.of(new Program(folder.resolve("app.log")), new Program(folder.resolve("db.log")));
    for (int step = 0; step < STEPS; step++) {
      programs.get(random.nextInt(4) == 0 ? 1 : 0).step();
      disturb();
      if (random.nextInt(25) == 0) {
        settle(programs);
        job.checkpoint();
        programs.get(0).deleteOldest();
        if (style == Style.FIRST_LINE) {
          // A new file of the very text of one that has just gone is taken for it.
          job.settle();
          job.checkpoint();
        }
      }
    }
    settle(programs);
    job.close();
    assertThat(job.rows.stream().sorted().toList()).isEqualTo(written.stream().sorted().toList());
    try (Stream<Path> files = Files.list(folder)) {
      assertThat(job.knownFiles()).isLessThanOrEqualTo((int) files.count());
    }
  }

  private void disturb() throws IOException {
    if (random.nextInt(3) == 0) {
      job.poll(random.nextInt(50));
    }
    if (random.nextInt(3) == 0) {
      job.read(random.nextBoolean() ? 1 + random.nextInt(5) : Integer.MAX_VALUE);
    }
    if (random.nextInt(6) == 0) {
      job.checkpoint();
    }
    if (random.nextInt(15) == 0) {
      job.restore();
    }
  }

  private void settle(List<Program> programs) throws IOException {
    for (Program program : programs) {
      while (!program.steps.isEmpty()) {
        program.steps.remove().take();
      }
    }
    job.settle();
  }

  /** A program that writes a log, and the logrotate that rotates it. */
  private final class Program {
    final Queue<Step> steps = new ArrayDeque<>();
    private final Path live;
    private final boolean appends = random.nextInt(3) > 0;
    private final boolean numbers = random.nextBoolean();
    private final List<Path> rotated = new ArrayList<>();
    private int generations;
    private long offset;
    private boolean begun;

    Program(Path live) {
      this.live = live;
    }

    void step() throws IOException {
      if (steps.isEmpty()) {
        switch (begun ? random.nextInt(8) : 7) {
          case 0 -> rename();
          case 1 -> copyAndTruncate();
          case 2 -> compress();
          default -> write(live);
        }
      }
      if (!steps.isEmpty()) {
        steps.remove().take();
      }
    }

    /** Some events, in two writes that may part anywhere. */
    private void write(Path file) {
      StringBuilder text = new StringBuilder(begun ? "" : style.preamble);
      if (!begun && style == Style.FIRST_LINE) {
        written.add(style.preamble.strip());
      }
      begun = true;
      for (int left = random.nextInt(12) == 0 ? 200 : random.nextInt(4); left > 0; left--) {
        String note = "é".repeat(1 + random.nextInt(80));
        String event =
            written.size()
                + switch (style) {
                  case TRACES -> " failed" + ("\n  at " + note).repeat(random.nextInt(3));
                  case CSV -> ",\"" + note + "\n\"";
                  default -> " " + note;
                };
        written.add(event);
        text.append(event).append(random.nextInt(9) == 0 ? "\r\n" : "\n");
      }
      byte[] bytes = text.toString().getBytes(UTF_8);
      int part = random.nextInt(bytes.length + 1);
      steps.add(() -> put(file, Arrays.copyOf(bytes, part)));
      steps.add(() -> put(file, Arrays.copyOfRange(bytes, part, bytes.length)));
    }

    private void put(Path file, byte[] bytes) throws IOException {
      try (RandomAccessFile out = new RandomAccessFile(file.toFile(), "rw")) {
        out.seek(appends ? out.length() : offset);
        out.write(bytes);
        offset = out.getFilePointer();
      }
      touch(file);
    }

    /** The program may write on in the old file, until it is told to open the new one. */
    private void rename() {
      Path target = makeRoom();
      steps.add(() -> Files.move(live, target));
      steps.add(() -> Files.createFile(live));
      if (random.nextBoolean()) {
        write(target);
      }
      steps.add(
          () -> {
            offset = 0;
            begun = false;
          });
    }

    private void copyAndTruncate() {
      Path target = makeRoom();
      copy(target, () -> Files.readAllBytes(live));
      if (appends && random.nextInt(4) == 0) {
        // These lines are in no copy. They must come once if they were read in time.
        write(live);
        steps.add(
            () -> {
              job.poll(1);
              job.read(Integer.MAX_VALUE);
              job.checkpoint();
            });
      }
      steps.add(
          () -> {
            touch(Files.write(live, new byte[0]));
            begun = false;
          });
    }

    private void compress() {
      int index = random.nextInt(rotated.size() + 1);
      if (index < rotated.size() && !isCompressed(rotated.get(index))) {
        Path plain = rotated.get(index);
        Path packed = Path.of(plain + ".gz");
        rotated.set(index, packed);
        copy(packed, () -> gzip(Files.readAllBytes(plain)));
        steps.add(() -> Files.delete(plain));
      }
    }

    private void copy(Path target, SupplierWithException<byte[], IOException> source) {
      steps.add(
          () ->
              touch(
                  Files.write(
                      target,
                      Arrays.copyOf(source.get(), random.nextInt(source.get().length + 1)))));
      steps.add(
          () -> {
            byte[] all = source.get();
            touch(
                Files.write(
                    target,
                    Arrays.copyOfRange(all, (int) Files.size(target), all.length),
                    CREATE,
                    APPEND));
          });
    }

    /** Shifts the older files up, unless they are named by date, and gives the newest its name. */
    private Path makeRoom() {
      for (int age = rotated.size(); numbers && age > 0; age--) {
        Path from = rotated.get(age - 1);
        Path to = Path.of(live + "." + (age + 1) + (isCompressed(from) ? ".gz" : ""));
        rotated.set(age - 1, to);
        steps.add(() -> Files.move(from, to));
      }
      rotated.add(0, Path.of(live + (numbers ? ".1" : "-" + (20260310 + generations++))));
      return rotated.get(0);
    }

    void deleteOldest() throws IOException {
      if (!rotated.isEmpty()) {
        Files.delete(rotated.remove(rotated.size() - 1));
      }
    }
  }

  private static boolean isCompressed(Path file) {
    return file.toString().endsWith(".gz");
  }

  /** These steps come faster than the file system's clock ticks. */
  private void touch(Path file) throws IOException {
    Files.setLastModifiedTime(file, FileTime.fromMillis(job.now + ++modified));
  }

  private static byte[] gzip(byte[] text) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(text);
    }
    return packed.toByteArray();
  }
}
