package io.github.flinkgrok.datastream.breaking;

import java.util.TreeMap;
import org.apache.flink.streaming.api.operators.Output;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;

/**
 * Passes the input's watermark on, but not beyond where it stood when a pending event began. So
 * holding an event never makes it late.
 */
final class HeldWatermark {
  /** The hold of a key that has nothing pending. */
  static final long NONE = Long.MAX_VALUE;

  private final Output<?> output;

  /** How many keys hold each watermark. */
  private final TreeMap<Long, Integer> holds = new TreeMap<>();

  private long input = Long.MIN_VALUE;
  private long emitted = Long.MIN_VALUE;
  private boolean inputIdle;
  private boolean outputIdle;

  HeldWatermark(Output<?> output) {
    this.output = output;
  }

  long input() {
    return input;
  }

  void advance(long watermark) {
    input = watermark;
    emit();
  }

  void setIdle(boolean idle) {
    inputIdle = idle;
    emit();
  }

  /** Replaces one key's hold. The event that needed the old hold has been emitted. */
  void move(long from, long to) {
    if (from != to) {
      if (from != NONE) {
        holds.computeIfPresent(from, (watermark, keys) -> keys == 1 ? null : keys - 1);
      }
      if (to != NONE) {
        holds.merge(to, 1, Integer::sum);
      }
      emit();
    }
  }

  /** Downstream ignores an idle output's watermark, so idleness also waits for the holds. */
  private void emit() {
    if (outputIdle && !inputIdle) {
      outputIdle = false;
      output.emitWatermarkStatus(WatermarkStatus.ACTIVE);
    }
    long allowed = holds.isEmpty() ? input : Math.min(input, holds.firstKey());
    if (allowed > emitted) {
      emitted = allowed;
      output.emitWatermark(new Watermark(allowed));
    }
    if (inputIdle && !outputIdle && holds.isEmpty()) {
      outputIdle = true;
      output.emitWatermarkStatus(WatermarkStatus.IDLE);
    }
  }
}
