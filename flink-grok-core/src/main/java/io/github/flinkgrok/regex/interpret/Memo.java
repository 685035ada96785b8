package io.github.flinkgrok.regex.interpret;

/**
 * What the searches of one text have learnt about (state, position) pairs.
 *
 * <p>A pair that was visited has failed, unless it has a success. Only a pair in the body of an
 * atomic group or look-around can have one: there, reaching the end of the body does not end the
 * search. A success says where the body ended and which slots were set on the way, as a chain that
 * the pairs of one path share.
 */
final class Memo {
  static final int NO_SUCCESS = 0;

  private static final int END = 0;
  private static final int SLOT = 1;
  private static final int VALUE = 2;
  private static final int REST = 3;

  private final SparseTable visits;
  private final SparseTable successOfPair;
  private final Ints successes;
  private int start;

  Memo(Allowance allowance) {
    visits = new SparseTable(allowance);
    successOfPair = new SparseTable(allowance);
    successes = new Ints(allowance);
  }

  void open(int rows, int start, int end) {
    this.start = start;
    visits.open(rows, (end - start) / Integer.SIZE);
    successOfPair.open(rows, end - start);
    successes.appendZeros(1);
  }

  /** Notes a visit, and says whether it is the first. */
  boolean visit(int row, int position) {
    int column = position - start;
    return !visits.testAndSet(row, column / Integer.SIZE, 1 << (column % Integer.SIZE));
  }

  int success(int row, int position) {
    return successOfPair.get(row, position - start);
  }

  void setSuccess(int row, int position, int success) {
    successOfPair.set(row, position - start, success);
  }

  /** A success that ends at {@code end} and sets nothing. */
  int newSuccess(int end) {
    return newSuccess(end, 0, 0, NO_SUCCESS);
  }

  /** The success {@code rest}, which also sets a slot. */
  int withSlot(int rest, int slot, int value) {
    return newSuccess(end(rest), slot, value, rest);
  }

  private int newSuccess(int end, int slot, int value, int rest) {
    int success = successes.size();
    successes.push(end, slot);
    successes.push(value, rest);
    return success;
  }

  /** Drops this success and all later ones, to which no pair may point. */
  void dropFrom(int success) {
    successes.truncate(success);
  }

  int end(int success) {
    return successes.get(success + END);
  }

  boolean setsSlot(int success) {
    return rest(success) != NO_SUCCESS;
  }

  int slot(int success) {
    return successes.get(success + SLOT);
  }

  int value(int success) {
    return successes.get(success + VALUE);
  }

  int rest(int success) {
    return successes.get(success + REST);
  }

  void release() {
    visits.release();
    successOfPair.release();
    successes.release();
  }
}
