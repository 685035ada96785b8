package io.github.flinkgrok.datastream;

import static io.github.flinkgrok.datastream.Jobs.env;
import static io.github.flinkgrok.datastream.Jobs.print;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkgrok.breaker.BreakerType;
import io.github.flinkgrok.config.GrokSpec;
import io.github.flinkgrok.event.Reject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.test.junit5.MiniClusterExtension;
import org.apache.flink.types.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Runs the Java in docs/datastream.md. */
@Timeout(120)
class PageITCase {
  @RegisterExtension static final MiniClusterExtension CLUSTER = Jobs.cluster();

  public record Transfer(String pod, String client, long bytes) {}

  @Test
  void everySnippetIsInThisClassOrInAnExample() throws IOException {
    Path root = Path.of(System.getProperty("project.root"));
    String sources =
        Files.readString(Path.of("src/test/java/io/github/flinkgrok/datastream/PageITCase.java"))
            + Jobs.contents(root.resolve("examples/src/main"));

    assertThat(
            Pattern.compile("(?s)```java\n(.*?)```")
                .matcher(Files.readString(root.resolve("docs/datastream.md")))
                .results())
        .isNotEmpty()
        .allSatisfy(snippet -> assertThat(sources).containsIgnoringWhitespaces(snippet.group(1)));
  }

  @Test
  void rowsAndRejects() throws Exception {
    DataStream<String> lines = env().fromData("192.0.2.1 sent 7", "oops");

    GrokSpec spec = GrokSpec.builder().pattern("%{IP:client} sent %{INT:bytes:int}").build();
    ParsedStream<Row> parsed = GrokStreams.parse(lines, spec);
    DataStream<Row> rows = parsed.rows();
    DataStream<Reject> rejects = parsed.rejects();

    Seen<Reject> seen = Seen.in(rejects);
    assertThat(print(rows)).containsExactly("+I[192.0.2.1, 7]");
    assertThat(seen.values()).map(Reject::text).containsExactly("oops");
  }

  @Test
  void records() throws Exception {
    DataStream<Line> lines = env().fromData(Line.of("a", "192.0.2.1 sent 7"));
    GrokSpec spec = GrokSpec.builder().pattern("%{IP:client} sent %{INT:bytes}").build();

    ParsedStream<Transfer> transfers =
        GrokStreams.parse(lines, Line::text, spec, Columns.of(Transfer.class).keep("pod"));

    assertThat(Jobs.collect(transfers.rows())).containsExactly(new Transfer("a", "192.0.2.1", 7));
  }

  @Test
  void chainedExtractions() throws Exception {
    DataStream<String> lines = env().fromData("ann: ran ls as root");

    GrokSpec first = GrokSpec.builder().pattern("%{WORD:user}: %{GREEDYDATA:message}").build();
    GrokSpec second =
        GrokSpec.builder().source("message").pattern("as %{WORD:user}").overwrite(true).build();
    DataStream<Row> rows = GrokStreams.parse(GrokStreams.parse(lines, first).rows(), second).rows();

    assertThat(print(rows)).containsExactly("+I[root, ran ls as root]");
  }

  @Test
  void flatMaps() throws Exception {
    DataStream<String> texts = env().fromData("n=1\nn=2");
    GrokSpec spec = GrokSpec.builder().breaker(BreakerType.LINE).build();
    GrokSpec fields = GrokSpec.builder().pattern("n=%{INT:n}").build();

    DataStream<Row> rows =
        texts
            .flatMap(GrokStreams.breakFunction(Types.STRING, text -> text, spec))
            .map(StreamEvent::text)
            .flatMap(GrokStreams.parseFunction(fields));

    assertThat(print(rows)).containsExactly("+I[1]", "+I[2]");
  }
}
