package io.github.flinkgrok.breaker;

import static io.github.flinkgrok.config.BreakerSpecs.spec;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.json.JsonMapper;
import io.github.flinkgrok.event.WantedFields;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The json, json-array and azure-vnet-flow breakers. Single quotes here stand for double ones. */
class JsonTest {
  private static final JsonMapper MAPPER = new JsonMapper();

  @Test
  void stringsComeBackAsTheyWereWrittenAndABrokenLineSpoilsNoOther() throws IOException {
    Random random = new Random(1);
    String letters = "a é€\"\\/\n\r\t\b\f\u0001";
    StringBuilder file = new StringBuilder();
    List<String> expected = new ArrayList<>();
    for (int i = 0; i < 2_000; i++) {
      String value =
          random
              .ints(i % 500 == 0 ? 20_000 : random.nextInt(8), 0, letters.length())
              .mapToObj(at -> letters.substring(at, at + 1))
              .collect(Collectors.joining());
      String line = MAPPER.writeValueAsString(Map.of("k", List.of(value, i)));
      if (random.nextInt(5) == 0) {
        line = line.substring(0, 1 + random.nextInt(line.length() - 1));
        expected.add("malformed!" + line);
      } else {
        expected.add("k=" + value + " k=" + i);
        line += " ".repeat(i % 700 == 0 ? 20_000 : random.nextInt(2));
      }
      file.append(line).append('\n');
    }
    assertThat(Output.of(file.toString(), "breaker=json").fields()).isEqualTo(expected);
  }

  @Test
  void aParentsArrayKeepsItsNullAcrossARestore() throws IOException {
    Breaker breaker =
        spec("breaker=json-array", "breaker.array-field=R", "breaker.parent-fields-to-copy=*")
            .newBreaker("");
    Output output = new Output();
    for (String part : List.of("{\"p\":[null,\"\"],", "\"R\":[{\"a\":[1,null]}]}")) {
      breaker.feed(part.getBytes(UTF_8), 0, part.length(), output);
      breaker.restore(breaker.save());
    }
    assertThat(output.fields()).containsExactly("a=1 a=NULL p=NULL p=");
  }

  @Test
  void dottedNamesHaveALimitInAllWhateverIsRead() {
    String children =
        IntStream.range(0, 100_000)
            .mapToObj(i -> "\"" + i + "\":1")
            .collect(Collectors.joining(","));
    BreakerSpec all = spec("breaker=json");
    for (BreakerSpec spec : List.of(all, all.forFields(new WantedFields(Set.of(), Set.of())))) {
      byte[] longKey = ("{\"" + "k".repeat(500) + "\":{" + children + "}}").getBytes(UTF_8);
      assertThat(Output.of(longKey, spec).firstError()).contains("malformed", "8 Mi characters");
      byte[] shortKey = ("{\"" + "k".repeat(50) + "\":{" + children + "}}").getBytes(UTF_8);
      assertThat(Output.of(shortKey, spec).items.get(0).error()).isNull();
    }
  }

  private static final String ARRAY = "breaker=json-array";
  private static final String RECORDS = "breaker.array-field=Records";

  @Test
  void nestedKeysAreDottedAndArraysRepeatTheirName() {
    String line =
        "{'a':{'b':1.50,'c':{'d':true}},'t':['x', {'y': [1]}],'n':null,'s':'é\\n\\ud83d\\ude00'}";
    Output output = read(" " + line + " \n" + line + "\r\n{}", "breaker=json");
    String fields = "a.b=1.50 a.c.d=true t=x t={\"y\": [1]} s=é\n😀";
    assertThat(output.fields()).containsExactly(fields, fields, "");
    assertThat(output.items.get(1).containers())
        .containsExactlyElementsOf(
            json("a.c={'d':true}", "a={'b':1.50,'c':{'d':true}}", "t=['x', {'y': [1]}]"));
  }

  @Test
  void numbersKeepTheirText() {
    assertThat(
            read("{'a':-1,'b':1E+400,'c':123456789012345678901234567890,'d':-0.10}", "breaker=json")
                .fields())
        .containsExactly("a=-1 b=1E+400 c=123456789012345678901234567890 d=-0.10");
  }

  @Test
  void aMalformedLineDoesNotSpoilTheNext() {
    for (String bad :
        json(
            "{'a':",
            "{'a':1} 'x",
            "{'a':1}{'a':2}",
            "[1]",
            "text",
            "{'a':tru}",
            "{'a':NaN}",
            "{'a':1]",
            "{'a':'\\u12")) {
      Output output = read("{'a':1}\n" + bad + "\n{'a':3}", "breaker=json");
      assertThat(output.fields()).containsExactly("a=1", "malformed!" + bad, "a=3");
      assertThat(output.firstError()).doesNotContain("Source", "Feature");
    }
  }

  @Test
  void deepNestingIsRefused() {
    for (String line :
        List.of("{'a':".repeat(50_000), "{'':".repeat(50_000), "{'a':" + "[".repeat(50_000))) {
      assertThat(read(line, "breaker=json").firstError()).containsAnyOf("512", "1000");
    }
  }

  @Test
  void eachElementIsAnEventAtItsOwnPlace() {
    Output output =
        read(
            "{'x':{'Records':[0]},'y':']','Records':[\r\n {'a':'}]\\''},\r\n {'a':\r\n2}]}",
            ARRAY,
            RECORDS);
    assertThat(output.texts()).containsExactlyElementsOf(json("{'a':'}]\\''}", "{'a':\n2}"));
    assertThat(output.offsets()).containsExactly(43L, 59L);
    assertThat(output.lines()).containsExactly(2L, 3L);
  }

  @Test
  void theRootIsAnArrayOrASeriesOfObjects() {
    assertThat(read("[{'a':1},'a \\'line\\'',2,[3]] [] {\n'a':4}{'a':5}", ARRAY).texts())
        .containsExactlyElementsOf(json("{'a':1}", "a 'line'", "2", "[3]", "{\n'a':4}", "{'a':5}"));
  }

  @Test
  void theArrayFieldIsDotted() {
    assertThat(
            read("{'a':{'b':[{'n':1}]}}\n{'a.b':[{'n':2}]}", ARRAY, "breaker.array-field=a.b")
                .fields())
        .containsExactly("n=1", "n=2");
  }

  @Test
  void parentFieldsAreCopiedFromBeforeAndAfterTheArray() {
    Output output =
        read(
            "{'id':7,'secret':1,'Records':[{'a':1},{'a':2}],'meta':{'zone':'eu'}}{'Records':[{'a':3}]}",
            ARRAY,
            RECORDS,
            "breaker.parent-fields-to-copy=!sec*, *");
    assertThat(output.fields())
        .containsExactly("a=1 id=7 meta.zone=eu", "a=2 id=7 meta.zone=eu", "a=3");
  }

  @Test
  void eachObjectInARootArrayIsADocument() {
    Output output =
        read(
            "[{'id':1,'Records':[{'a':1}]},{'records':[2]},{'Records':[{'a':3}],'id':3}]",
            ARRAY,
            RECORDS,
            "breaker.parent-fields-to-copy=id",
            "max-event-bytes=40");
    assertThat(output.fields())
        .containsExactlyElementsOf(json("a=1 id=1", "malformed!{'records':[2]}", "a=3 id=3"));
  }

  @Test
  void aMemberWhoseValueIsNoArrayIsRejected() {
    Output output =
        read(
            "{'a':[{'b':[{'n':1}]},{'b':{'n':2}},{'b':null}]}",
            ARRAY,
            "breaker.array-field=[a][b]");
    assertThat(output.fields()).containsExactlyElementsOf(json("n=1", "malformed!{'n':2}"));
    assertThat(output.firstError()).contains("no array at 'a.b'");
  }

  @Test
  void aLineThatIsCutOffOutsideAStringDoesNotSwallowTheNext() {
    String next = "\n{'Records':[{'a':3}]}";
    assertThat(read("{'Records':[{'a':1}],'x':{'y':[1" + next, ARRAY, RECORDS).fields())
        .containsExactly("a=1", "malformed!", "a=3");
    for (String rest : json("{'a':{'b':2", "{'a':2,")) {
      assertThat(read("{'Records':[{'a':1}," + rest + next, ARRAY, RECORDS).fields())
          .containsExactly("a=1", "malformed!" + rest, "a=3");
      assertThat(read(rest + "\n{'a':3}", ARRAY).fields())
          .containsExactly("malformed!" + rest, "a=3");
    }
    assertThat(read("{'a':\n[\n{},\n{}\n]\n}", ARRAY).fields()).containsExactly("a={} a={}");
  }

  @Test
  void aLineThatIsCutOffAnywhereLeavesTheNextDocumentsWhole() {
    String line = "{'x':[0,{}],'Records':[{'a':1,'b':[{'c':2},3]},{'a':1}],'y':{'z':1}}";
    String next =
        "\n{'id':7,'Records':[{'a':2}]}\r\n\n{'Records':[{'a':3}]}\n{'Records':[{'a':4}]}";
    for (int length = 1; length < line.length(); length++) {
      String cut = line.substring(0, length);
      assertThat(read(cut + next, ARRAY, RECORDS).fields())
          .as(cut)
          .filteredOn(each -> !each.startsWith("a=1"))
          .map(each -> each.replaceFirst("(?s)!.*", "!"))
          .containsExactly("malformed!", "a=2", "a=3", "a=4");
    }
  }

  @Test
  void theLineAfterOneThatIsCutOffMayBeLongOrCutOffOrAnArray() {
    String cut = "{'Records':[{'a':1},\n";
    String whole = "{'Records':[{'a':2},{'a':3}]}";
    assertThat(read(cut + whole, ARRAY, RECORDS, "max-event-bytes=20").fields())
        .containsExactly("a=1", "malformed!", "a=2", "a=3");
    assertThat(read(cut + cut + whole, ARRAY, RECORDS).fields())
        .containsExactly("a=1", "malformed!", "a=1", "malformed!", "a=2", "a=3");
    assertThat(read("[{'a':1},\n[{'a':2}]\n[{'a':3}]", ARRAY).fields())
        .containsExactly("a=1", "malformed!", "a=2", "a=3");
  }

  @Test
  void anElementOnTheSecondLineMayLookLikeADocument() {
    String element = "{'Records':[{'a':1}]}";
    for (String rest : List.of("]}", "\n]}", "\n\n ]\n}")) {
      assertThat(read("{'Records':[\n" + element + rest, ARRAY, RECORDS).texts())
          .isEqualTo(json(element));
    }
    assertThat(read("{'Records':[\n" + element + ",\n" + element + "]}", ARRAY, RECORDS).texts())
        .isEqualTo(json(element, element));
  }

  @Test
  void aMissingCommaDeepInAnElementGivesNoEventOfItsParts() {
    String bad = "{'id':1,'items':[\n{'id':91}\n{'id':92}\n]}";
    assertThat(read("[\n" + bad + ",\n{'id':2}\n]", ARRAY).fields())
        .isEqualTo(json("malformed!" + bad, "id=2"));
  }

  @Test
  void aBrokenValueThatIsPassedOverDoesNotEndADocumentOfSeveralLines() {
    String document = "{\n  'note': 'cut\n  'Records': [\n    {'a':1},\n    {'a':2}\n  ]\n}";
    assertThat(read(document, ARRAY, RECORDS).fields()).containsExactly("a=1", "a=2");
  }

  @Test
  void aParentFieldAfterMoreThanTheLimitIsReported() {
    Output output =
        read(
            "{'Records':[{'a':1},{'a':2},{'a':3}],'id':7}",
            ARRAY,
            RECORDS,
            "breaker.parent-fields-to-copy=id",
            "max-event-bytes=24");
    assertThat(output.fields()).containsExactly("a=1", "a=2", "a=3", "malformed!7");
    assertThat(output.firstError()).contains("'id' comes too late");
  }

  @Test
  void readingGoesOnAfterABrokenElement() {
    for (String bad : json("{'a':x}", "{'a':1,", "{'a':'open},", "nonsense", "}")) {
      String separator = bad.endsWith(",") ? "\n" : ",\n";
      assertThat(read("[\n{'a':1},\n" + bad + separator + "{'a':3}]", ARRAY).fields())
          .containsExactly("a=1", "malformed!" + bad, "a=3");
    }
  }

  @Test
  void aCutOffDocumentGivesItsCompleteEventsAndAReject() {
    assertThat(read("{'Records':[{'a':1},{'a':", ARRAY, RECORDS).fields())
        .containsExactlyElementsOf(json("a=1", "malformed!{'a':"));
    assertThat(read("[{'a':1},", ARRAY).fields()).containsExactly("a=1", "malformed!");
    assertThat(read("{'Reco", ARRAY, RECORDS).fields())
        .containsExactlyElementsOf(json("malformed!{'Reco"));
    assertThat(read("{'Records':[{'a':1},{'a':'x\n{'Records':[{'a':3}]}", ARRAY, RECORDS).fields())
        .containsExactlyElementsOf(json("a=1", "malformed!{'a':'x", "a=3"));
  }

  @Test
  void whatHasNoArrayIsRejectedWithItsText() {
    Output output = read("{'records':[1]}\na title\n{'Records':[]}", ARRAY, RECORDS);
    assertThat(output.texts())
        .containsExactlyElementsOf(json("malformed!{'records':[1]}", "malformed!a title"));
    assertThat(output.firstError()).contains("no array at 'Records'");
  }

  @Test
  void aLongElementIsCutAndTheNextIsRead() {
    assertThat(read("[{'a':'0123456789'},{'a':1}]", ARRAY, "max-event-bytes=10").fields())
        .containsExactlyElementsOf(json("too-long!{'a':'0123", "too-long!456789'}", "a=1"));
  }

  @Test
  void eachFlowTupleGetsItsOwnParents() {
    String tuple = "1663146003599,10.0.0.6,192.0.2.180,23956,443,6,O,B,NX,1,2,3,";
    String document =
        """
        {'records':[{'time':'t1','flowRecords':{'flows':[{'aclID':'x','flowGroups':[
          {'rule':'r1','flowTuples':['T','1,2']},{'flowTuples':['T']}]}]}},
         {'time':'t2','flowRecords':{'flows':[{'flowGroups':[{'flowTuples':['T']}]}]}}]}
        {'records':[]}
        """;
    Output output = read(document.replace("'T'", "'" + tuple + "'"), "breaker=azure-vnet-flow");
    String own =
        "timestamp=1663146003599 sourceIp=10.0.0.6 destinationIp=192.0.2.180 sourcePort=23956"
            + " destinationPort=443 protocol=6 flowDirection=O flowState=B flowEncryption=NX"
            + " packetsSent=1 bytesSent=2 packetsReceived=3 bytesReceived=";
    assertThat(output.fields())
        .containsExactly(
            own + " time=t1 aclID=x rule=r1",
            "malformed!\"1,2\"",
            own + " time=t1 aclID=x",
            own + " time=t2");
    assertThat(output.items.get(0).text()).isEqualTo(tuple);
    assertThat(output.items.get(0).timing().options())
        .isEqualTo(Map.of("time.source", "timestamp"));
  }

  private static Output read(String input, String... options) {
    return Output.of(input.replace('\'', '"'), options);
  }

  private static List<String> json(String... texts) {
    return List.of(texts).stream().map(text -> text.replace('\'', '"')).toList();
  }
}
