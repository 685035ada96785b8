package io.github.flinkgrok.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Set;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichFlatMapFunction;
import org.apache.flink.api.common.serialization.DeserializationSchema;
import org.apache.flink.api.common.serialization.RuntimeContextInitializationContextAdapters;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.Projection;
import org.apache.flink.table.connector.ProviderContext;
import org.apache.flink.table.connector.format.ProjectableDecodingFormat;
import org.apache.flink.table.connector.source.DataStreamScanProvider;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.connector.source.ScanTableSource;
import org.apache.flink.table.connector.source.abilities.SupportsProjectionPushDown;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.factories.DeserializationFormatFactory;
import org.apache.flink.table.factories.DynamicTableSourceFactory;
import org.apache.flink.table.factories.FactoryUtil;
import org.apache.flink.table.types.DataType;
import org.apache.flink.util.Collector;

/**
 * {@code 'connector' = 'messages'}, which reads them from an option, with bars between them. It
 * does what Kafka's connector does not: it pushes projections down, and asks for one row at a time.
 */
public final class MessagesConnector implements DynamicTableSourceFactory {
  private static final ConfigOption<String> MESSAGES =
      ConfigOptions.key("messages").stringType().noDefaultValue();

  @Override
  public String factoryIdentifier() {
    return "messages";
  }

  @Override
  public Set<ConfigOption<?>> requiredOptions() {
    return Set.of(MESSAGES, FactoryUtil.FORMAT);
  }

  @Override
  public Set<ConfigOption<?>> optionalOptions() {
    return Set.of();
  }

  @Override
  public DynamicTableSource createDynamicTableSource(Context context) {
    FactoryUtil.TableFactoryHelper helper = FactoryUtil.createTableFactoryHelper(this, context);
    var format =
        helper.discoverDecodingFormat(DeserializationFormatFactory.class, FactoryUtil.FORMAT);
    helper.validate();
    DataType type = context.getPhysicalRowDataType();
    return new Source(
        List.of(helper.getOptions().get(MESSAGES).split("\\|", -1)),
        (ProjectableDecodingFormat<DeserializationSchema<RowData>>) format,
        type,
        Projection.all(type).toNestedIndexes());
  }

  private static final class Source implements ScanTableSource, SupportsProjectionPushDown {
    private final List<String> messages;
    private final ProjectableDecodingFormat<DeserializationSchema<RowData>> format;
    private final DataType type;
    private int[][] projection;

    Source(
        List<String> messages,
        ProjectableDecodingFormat<DeserializationSchema<RowData>> format,
        DataType type,
        int[][] projection) {
      this.messages = messages;
      this.format = format;
      this.type = type;
      this.projection = projection;
    }

    @Override
    public ScanRuntimeProvider getScanRuntimeProvider(ScanContext context) {
      DeserializationSchema<RowData> decoder =
          format.createRuntimeDecoder(context, type, projection);
      return new DataStreamScanProvider() {
        @Override
        public DataStream<RowData> produceDataStream(
            ProviderContext ids, StreamExecutionEnvironment jobs) {
          return jobs.fromData(messages).flatMap(new Decode(decoder), decoder.getProducedType());
        }

        @Override
        public boolean isBounded() {
          return true;
        }
      };
    }

    @Override
    public boolean supportsNestedProjection() {
      return false;
    }

    @Override
    public void applyProjection(int[][] fields, DataType producedType) {
      projection = fields;
    }

    @Override
    public ChangelogMode getChangelogMode() {
      return format.getChangelogMode();
    }

    @Override
    public DynamicTableSource copy() {
      return new Source(messages, format, type, projection);
    }

    @Override
    public String asSummaryString() {
      return "messages";
    }
  }

  private static final class Decode extends RichFlatMapFunction<String, RowData> {
    private static final long serialVersionUID = 1L;

    private final DeserializationSchema<RowData> decoder;

    Decode(DeserializationSchema<RowData> decoder) {
      this.decoder = decoder;
    }

    @Override
    public void open(OpenContext context) throws Exception {
      decoder.open(
          RuntimeContextInitializationContextAdapters.deserializationAdapter(getRuntimeContext()));
    }

    @Override
    public void flatMap(String message, Collector<RowData> out) throws Exception {
      RowData row = decoder.deserialize(message.getBytes(UTF_8));
      if (row != null) {
        out.collect(row);
      }
    }
  }
}
