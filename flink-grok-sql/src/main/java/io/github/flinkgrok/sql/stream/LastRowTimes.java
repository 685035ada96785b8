package io.github.flinkgrok.sql.stream;

import io.github.flinkgrok.row.RowPipeline;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.TaskInfo;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.jspecify.annotations.Nullable;

/**
 * Gives a pipeline that serves several partitions the row time of each one's last good row, by
 * which its rejects are dated. Another partition's time could be hours off.
 */
final class LastRowTimes {
  private static final int VERSION = 2;

  /** Files come and go without notice, so those that were read longest ago are forgotten. */
  private static final int MOST_PARTITIONS = 4096;

  private static final class Partition {
    byte @Nullable [] rowTime;

    /** Tells the newer of two saved copies. */
    long messages;

    /** Whether this subtask has to save it. */
    boolean owned;
  }

  final RowPipeline pipeline;
  private final Map<String, Partition> partitions = new LinkedHashMap<>(16, 0.75f, true);
  private Partition current = new Partition();
  private @Nullable String currentName;

  LastRowTimes(RowPipeline pipeline) {
    this.pipeline = pipeline;
  }

  /** Called before each message. */
  void turnTo(String name) {
    if (!name.equals(currentName)) {
      current.rowTime = pipeline.lastRowTime();
      current = partitions.computeIfAbsent(name, unused -> new Partition());
      currentName = name;
      current.owned = true;
      pipeline.lastRowTime(current.rowTime);
      if (partitions.size() > MOST_PARTITIONS) {
        partitions.remove(partitions.keySet().iterator().next());
      }
    }
    current.messages++;
  }

  /** The current partition's. Handing it back spares the pipeline encoding it again. */
  byte @Nullable [] current() {
    byte[] rowTime = pipeline.lastRowTime();
    pipeline.lastRowTime(rowTime);
    return rowTime;
  }

  /**
   * @param union this subtask, if all subtasks are given the same elements; else null
   */
  void restore(Iterable<byte[]> elements, @Nullable TaskInfo union) throws IOException {
    for (byte[] saved : elements) {
      DataInputDeserializer in = new DataInputDeserializer(saved);
      int version = in.readByte();
      if (version != VERSION) {
        throw new IOException("The state is of version " + version + ", from a later flink-grok.");
      }
      String name = in.readUTF();
      Partition partition = new Partition();
      partition.messages = in.readLong();
      partition.rowTime = Arrays.copyOfRange(saved, in.getPosition(), saved.length);
      // Until its reader has a message from it, one subtask saves it for all.
      partition.owned =
          union == null
              || Math.floorMod(name.hashCode(), union.getNumberOfParallelSubtasks())
                  == union.getIndexOfThisSubtask();
      partitions.merge(name, partition, (one, two) -> one.messages > two.messages ? one : two);
    }
  }

  List<byte[]> save() throws IOException {
    current.rowTime = pipeline.lastRowTime();
    List<byte[]> elements = new ArrayList<>();
    for (Map.Entry<String, Partition> each : partitions.entrySet()) {
      Partition partition = each.getValue();
      if (partition.owned && partition.rowTime != null) {
        DataOutputSerializer out = new DataOutputSerializer(64);
        out.writeByte(VERSION);
        out.writeUTF(each.getKey());
        out.writeLong(partition.messages);
        out.write(partition.rowTime);
        elements.add(out.getCopyOfBuffer());
      }
    }
    return elements;
  }
}
