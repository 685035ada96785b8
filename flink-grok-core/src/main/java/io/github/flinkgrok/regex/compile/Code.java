package io.github.flinkgrok.regex.compile;

import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.BIPUSH;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.ISTORE;

import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/** Short words for the instructions of one generated method, and the names of its locals. */
final class Code {
  static final String BASE_CLASS = Type.getInternalName(CompiledEngine.class);
  static final String CLASS = BASE_CLASS + "$Generated";
  static final String METHOD_TYPE = "([BIII)I";

  static final int THIS = 0;
  static final int TEXT = 1;
  static final int AT = 2;
  static final int END = 3;
  static final int DEPTH = 4;
  static final int RESULT = 5;
  static final int RUN_START = 6;
  static final int RUN_END = 7;
  static final int FIRST_OLD_SLOT = 8;

  private final MethodVisitor method;
  private final Constants constants;

  Code(MethodVisitor method, Constants constants) {
    this.method = method;
    this.constants = constants;
  }

  Constants constants() {
    return constants;
  }

  void load(int... locals) {
    for (int local : locals) {
      method.visitVarInsn(local <= TEXT ? ALOAD : ILOAD, local);
    }
  }

  void store(int local) {
    method.visitVarInsn(ISTORE, local);
  }

  void copy(int from, int to) {
    load(from);
    store(to);
  }

  void add(int local, int amount) {
    method.visitIincInsn(local, amount);
  }

  void push(int... values) {
    for (int value : values) {
      if (value == (byte) value) {
        method.visitIntInsn(BIPUSH, value);
      } else {
        method.visitLdcInsn(value);
      }
    }
  }

  void pushObject(Object object) {
    method.visitFieldInsn(GETSTATIC, CLASS, Constants.OBJECTS, "[Ljava/lang/Object;");
    push(constants.indexOf(object));
    op(AALOAD);
    method.visitTypeInsn(CHECKCAST, Type.getInternalName(object.getClass()));
  }

  void pushTable() {
    method.visitFieldInsn(GETSTATIC, CLASS, Constants.TABLE, "[Z");
  }

  void pushSlots() {
    load(THIS);
    method.visitFieldInsn(GETFIELD, BASE_CLASS, "slots", "[I");
  }

  void pushField(String name) {
    load(THIS);
    method.visitFieldInsn(GETFIELD, BASE_CLASS, name, "I");
  }

  void op(int... opcodes) {
    for (int opcode : opcodes) {
      method.visitInsn(opcode);
    }
  }

  void jump(int opcode, Label target) {
    method.visitJumpInsn(opcode, target);
  }

  void jump(Label target) {
    jump(GOTO, target);
  }

  void mark(Label label) {
    method.visitLabel(label);
  }

  Label here() {
    Label label = new Label();
    mark(label);
    return label;
  }

  void callStatic(Class<?> owner, String name, Class<?> result, Class<?>... parameters) {
    call(INVOKESTATIC, owner, name, result, parameters);
  }

  void callVirtual(Class<?> owner, String name, Class<?> result, Class<?>... parameters) {
    call(INVOKEVIRTUAL, owner, name, result, parameters);
  }

  void callGenerated(String name) {
    method.visitMethodInsn(INVOKEVIRTUAL, CLASS, name, METHOD_TYPE, false);
  }

  private void call(
      int opcode, Class<?> owner, String name, Class<?> result, Class<?>[] parameters) {
    StringBuilder type = new StringBuilder("(");
    for (Class<?> parameter : parameters) {
      type.append(Type.getDescriptor(parameter));
    }
    type.append(')').append(Type.getDescriptor(result));
    method.visitMethodInsn(opcode, Type.getInternalName(owner), name, type.toString(), false);
  }

  void finish() {
    method.visitMaxs(0, 0);
    method.visitEnd();
  }
}
