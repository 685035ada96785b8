package io.github.flinkgrok.regex.interpret;

/**
 * A table of ints, zero at first, that takes memory only for the pages that are written. Most
 * states are tried at few positions, so a full table would waste nearly all its room.
 */
final class SparseTable {
  private static final int PAGE_BITS = 5;
  private static final int PAGE_SIZE = 1 << PAGE_BITS;

  /** First a cell for each row, which points to its list of pages. Those, and the pages, follow. */
  private final Ints cells;

  private int pagesPerRow;

  SparseTable(Allowance allowance) {
    cells = new Ints(allowance);
  }

  void open(int rows, int lastColumn) {
    pagesPerRow = (lastColumn >> PAGE_BITS) + 1;
    cells.appendZeros(rows);
  }

  int get(int row, int column) {
    int pages = cells.get(row);
    int page = pages == 0 ? 0 : cells.get(pages + (column >> PAGE_BITS));
    return page == 0 ? 0 : cells.get(page + (column & (PAGE_SIZE - 1)));
  }

  void set(int row, int column, int value) {
    cells.set(cell(row, column), value);
  }

  /** Sets bits, and says whether any of them was set already. */
  boolean testAndSet(int row, int column, int bits) {
    int cell = cell(row, column);
    int old = cells.get(cell);
    cells.set(cell, old | bits);
    return (old & bits) != 0;
  }

  private int cell(int row, int column) {
    int pages = follow(row, pagesPerRow);
    return follow(pages + (column >> PAGE_BITS), PAGE_SIZE) + (column & (PAGE_SIZE - 1));
  }

  private int follow(int pointer, int sizeIfNew) {
    if (cells.get(pointer) == 0) {
      int block = cells.appendZeros(sizeIfNew);
      cells.set(pointer, block);
    }
    return cells.get(pointer);
  }

  void release() {
    cells.release();
  }
}
