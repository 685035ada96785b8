package io.github.flinkgrok.files;

import static io.github.flinkgrok.files.Reading.numbers;
import static io.github.flinkgrok.files.Reading.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.flinkgrok.files.read.SplitUpdate.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The job polls once a second. The quiet period is 20 s, and the flush timeout 10 s. */
class FollowingTest {
  @TempDir Path folder;

  private Path append(String name, String text) throws IOException {
    return Files.writeString(
        folder.resolve(name), text, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
  }

  @Test
  void anEventWaitsForTheFlushTimeoutAndHalfALineForTheQuietPeriod() throws IOException {
    Following job = new Following(folder, "grok.breaker", "indented");
    append("a.log", "one\ntwo\n more\nthr");

    assertThat(job.run(1)).containsExactly("one");
    assertThat(job.run(9)).containsExactly("one");
    assertThat(job.run(1)).containsExactly("one", "two\n more");
    append("a.log", "ee");
    assertThat(job.run(20)).hasSize(2);
    assertThat(job.statuses.values()).containsExactly(Status.WAITING);
    assertThat(job.run(1)).endsWith("three");
    assertThat(job.statuses.values()).containsExactly(Status.QUIET);
    append("a.log", "\nfour\nfive\n");
    assertThat(job.run(1)).containsExactly("one", "two\n more", "three", "four");
  }

  @Test
  void aDocumentWaitsForTheQuietPeriod() throws IOException {
    Following job = new Following(folder, "grok.breaker", "none");
    append("a.txt", "one\n");
    assertThat(job.run(15)).isEmpty();
    append("a.txt", "two\n");

    assertThat(job.run(20)).isEmpty();
    assertThat(job.run(1)).containsExactly("one\ntwo");
  }

  @Test
  void aLineThatIsLongerThanAChunkIsNotCutByTheFlushTimeout() throws IOException {
    Following job = new Following(folder);
    append("a.log", "x".repeat(300_000));
    job.run(15);
    append("a.log", "y");
    job.run(15);
    append("a.log", "z\n");

    assertThat(job.run(1)).containsExactly("x".repeat(300_000) + "yz");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16LE", "UTF-16BE", "UTF-32LE", "IBM1047", "GB18030"})
  void aWholeLineComesAtOnceInAnyCharset(String charset) throws IOException {
    Following job = new Following(folder, "grok.charset", charset);
    write(folder.resolve("a.log"), "one\ntwo\nthr".getBytes(charset));

    assertThat(job.run(15)).containsExactly("one", "two");
  }

  @Test
  void theSilentStreamOfABusyContainerIsFlushed() throws IOException {
    Following job = new Following(folder, "grok.envelope", "cri", "grok.breaker", "indented");
    append("a.log", "2026-03-02T13:00:00Z stderr F panic\n");
    for (int second = 0; second < 25; second++) {
      append("a.log", "2026-03-02T13:00:01Z stdout F tick\n");
      job.run(1);
    }

    assertThat(job.rows).containsOnlyOnce("panic");
  }

  @ParameterizedTest
  @ValueSource(strings = {"line", "csv"})
  void startingAtTheEndPassesOverWhatIsThereOnlyOnce(String breaker) throws IOException {
    Following job = new Following(folder, "source.start-at", "end", "grok.breaker", breaker);
    append("a.log", "n,m\n1,1\n2,");
    write(folder.resolve("a.log.1.gz"), "n,m\n0,0\n");
    job.run(1);
    job.checkpoint();
    append("a.log", "2\n3,3\n");
    append("b.log", "n,m\n4,4\n");
    Files.move(folder.resolve("a.log.1.gz"), folder.resolve("a.log.2.gz"));
    job.restore();

    assertThat(job.settle())
        .filteredOn(row -> !row.equals("n,m"))
        .containsExactlyInAnyOrder("3,3", "4,4");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void bytesThatWereSeenAndAreGoneFailByNameOrAreCounted(boolean skip) throws IOException {
    Following job = new Following(folder, "source.skip-missing-files", String.valueOf(skip));
    append("a.log", "1\n");
    job.run(1);
    Path log = append("a.log", "2\n");
    job.poll(1000);
    Files.delete(log);

    if (skip) {
      assertThat(job.settle()).containsExactly("1");
      assertThat(job.reading.missingFiles.getCount()).isOne();
    } else {
      assertThatThrownBy(job::settle)
          .hasMessageContainingAll(log.toString(), "removed or replaced");
    }
  }

  @Test
  void aFileThatTheReaderSeesOnlyLaterIsRead() throws IOException {
    Following job = new Following(folder);
    Path log = append("a.log", "1\n");
    job.poll(1000);
    Files.move(log, folder.resolve(".away"));
    job.read(1);
    Files.move(folder.resolve(".away"), log);

    assertThat(job.run(1)).containsExactly("1");
  }

  @Test
  void aCopyThatLacksTheLastLinesOfItsTruncatedOriginalIsNotReadAgain() throws IOException {
    Following job = new Following(folder);
    append("a.log", numbers(0, 9000));
    job.run(1);
    append("a.log.1", numbers(0, 8990));
    write(folder.resolve("a.log"), numbers(9000, 9010));

    assertThat(job.settle()).isEqualTo(numbers(0, 9010).lines().toList());
  }

  @Test
  void aFileThatGrowsOnlyByToleratedRejectsStopsHoldingTheWatermark() throws IOException {
    Following job = new Following(folder, "grok.pattern", "^%{INT}$", "grok.max-errors", "-1");
    for (int second = 0; second < 25; second++) {
      append("error.log", "oops\n");
      job.run(1);
    }

    assertThat(job.statuses.values()).containsExactly(Status.QUIET);
  }

  @Test
  void aRemovedFileGivesWhatIsPendingAndLeavesNoState() throws IOException {
    Following job = new Following(folder, "grok.breaker", "indented");
    append("b.log", "");
    append("a.log", "one\n more\ntwo");
    job.run(1);
    Files.delete(folder.resolve("a.log"));

    assertThat(job.settle()).containsExactly("one\n more", "two");
    assertThat(List.of(job.knownFiles(), job.splitCount())).containsOnly(0);
  }

  @Test
  void aVolumeThatComesBackIsNotReadAgain() throws IOException {
    Path logs = write(folder.resolve("logs/a.log"), "1\n").getParent();
    Following job = new Following(logs);
    job.run(1);
    Files.move(logs, folder.resolve("away"));
    job.settle();
    append("away/a.log", "2\n");
    Files.move(folder.resolve("away"), logs);

    assertThat(job.run(1)).containsExactly("1", "2");
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 9000})
  void filesThatAreAlikeAndStayAreEachRead(int lines) throws IOException {
    Following job = new Following(folder);
    for (String name : List.of("a.log", "a.log.bak", "b.log")) {
      append(name, numbers(0, lines));
    }

    assertThat(job.settle()).hasSize(3 * lines);
  }

  @Test
  void filesThatGrowInStepAreBothRead() throws IOException {
    Following job = new Following(folder);
    for (int second = 0; second < 60; second++) {
      append("a.log", second + "\n");
      append("a.log.tee", second + "\n");
      job.run(1);
    }

    assertThat(job.rows).hasSize(120);
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 9000})
  void aCompressedFileBesideItsOriginalOrUnpackedAgainIsNotRead(int lines) throws IOException {
    Following job = new Following(folder);
    Path plain = append("a.log", numbers(0, lines));
    job.run(1);
    write(folder.resolve("a.log.gz"), numbers(0, lines));
    job.settle();
    Files.delete(plain);
    job.settle();
    append("a.log", numbers(0, lines));
    Files.delete(folder.resolve("a.log.gz"));
    job.run(1);
    append("a.log", numbers(lines, lines + 1));

    assertThat(job.settle()).isEqualTo(numbers(0, lines + 1).lines().toList());
  }

  @Test
  void aNewCompressedFileWaitsUntilItIsQuietAndGoesOnWithAnotherMember() throws IOException {
    byte[] second = Files.readAllBytes(write(folder.resolve("a.gz"), numbers(9000, 9001)));
    byte[] first = Files.readAllBytes(write(folder.resolve("a.gz"), numbers(0, 9000)));
    Files.write(folder.resolve("a.gz"), Arrays.copyOf(first, first.length - 9));
    Following job = new Following(folder);
    assertThat(job.run(19)).isEmpty();
    Files.write(folder.resolve("a.gz"), first);
    assertThat(job.run(20)).isEmpty();
    assertThat(job.run(1)).hasSize(9000);
    Files.write(folder.resolve("a.gz"), second, StandardOpenOption.APPEND);

    assertThat(job.settle()).isEqualTo(numbers(0, 9001).lines().toList());
  }

  @Test
  void aCompressedFileThatStaysWithoutBytesFails() throws IOException {
    Following job = new Following(folder);
    append("a.gz", "");

    assertThatThrownBy(() -> job.run(30)).hasMessageContainingAll("a.gz", "no bytes");
  }

  @ParameterizedTest
  @ValueSource(ints = {8000, 9001})
  void aFileThatIsShortenedOrEditedFailsByName(int lines) throws IOException {
    Following job = new Following(folder);
    append("a.log", numbers(0, 9000));
    job.run(1);
    write(folder.resolve("a.log"), numbers(0, lines).replace("\n8990\n", "\nxxxx\n"));

    assertThatThrownBy(job::settle).hasMessageContainingAll("a.log", "shortened or edited");
    assertThat(job.rows).hasSize(9000);
  }

  @Test
  void anotherBreakerTakesOverAtThePendingEvent() throws IOException {
    Following job = new Following(folder, "grok.breaker", "indented");
    append("a.log", "one\n more\ntwo\n more\nthr");
    job.run(1);
    job.checkpoint();
    job.reading = Following.reading(folder, "grok.breaker", "line");
    job.restore();
    append("a.log", "ee\n");

    assertThat(job.settle()).containsExactly("one\n more", "two", " more", "three");
  }

  @Test
  void aBreakerThatNeedsTheStartOfTheFileIsRefusedOnlyIfTheFileGrows() throws IOException {
    Following job = new Following(folder);
    append("a.log", "n,m\n");
    append("old.log", "old\n");
    job.run(1);
    job.checkpoint();
    job.reading = Following.reading(folder, "grok.breaker", "csv");
    job.restore();
    Files.delete(folder.resolve("old.log"));
    job.settle();
    append("a.log", "1,2\n");

    assertThatThrownBy(job::settle)
        .hasMessageContainingAll(
            "Cannot resume in", "a.log", "grok.breaker=line", "grok.breaker=csv");
  }
}
