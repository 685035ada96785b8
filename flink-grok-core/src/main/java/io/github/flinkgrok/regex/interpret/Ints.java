package io.github.flinkgrok.regex.interpret;

import java.util.Arrays;

/** A list of ints that grows and shrinks at its end, within an allowance. */
final class Ints {
  private static final int SMALLEST = 256;
  private static final int LARGEST_KEPT = 1 << 15;

  private final Allowance allowance;
  private int[] values = new int[SMALLEST];
  private int size;

  /** Counted apart from the array's length, so that earlier searches cannot change an outcome. */
  private int granted = SMALLEST;

  Ints(Allowance allowance) {
    this.allowance = allowance;
  }

  int size() {
    return size;
  }

  int get(int index) {
    return values[index];
  }

  void set(int index, int value) {
    values[index] = value;
  }

  void push(int first, int second) {
    makeRoom(2);
    values[size++] = first;
    values[size++] = second;
  }

  int pop() {
    return values[--size];
  }

  /** Appends zeros, and gives the index of the first. */
  int appendZeros(int count) {
    makeRoom(count);
    Arrays.fill(values, size, size + count, 0);
    size += count;
    return size - count;
  }

  void truncate(int newSize) {
    size = newSize;
  }

  /** Empties the list, and gives back the memory of a large one. */
  void release() {
    size = 0;
    granted = SMALLEST;
    if (values.length > LARGEST_KEPT) {
      values = new int[SMALLEST];
    }
  }

  private void makeRoom(int count) {
    if (size + count > granted) {
      granted += allowance.take(size + count - granted, granted / 2);
      if (granted > values.length) {
        values = Arrays.copyOf(values, granted);
      }
    }
  }
}
