package io.github.flinkgrok.regex.compile;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.V17;

import io.github.flinkgrok.regex.optimize.Outlook;
import io.github.flinkgrok.regex.program.Program;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.flink.annotation.Internal;
import org.objectweb.asm.ClassTooLargeException;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * The generated class of one program. It is hidden, so the JVM unloads it with its last user. No
 * text of the expression enters it: only numbers do.
 */
@Internal
public final class EngineClass {
  private static final int MAX_METHODS = 10_000;
  private static final String OBJECT_ARRAY = "[Ljava/lang/Object;";

  private final Constructor<? extends CompiledEngine> constructor;

  private EngineClass(Constructor<? extends CompiledEngine> constructor) {
    this.constructor = constructor;
  }

  /** Empty if the program is beyond what one class file can hold. */
  public static Optional<EngineClass> compile(Program program, Outlook outlook) {
    MethodLayout layout = new MethodLayout(program, outlook);
    Map<Integer, List<Integer>> methods = layout.methods();
    if (methods.size() > MAX_METHODS) {
      return Optional.empty();
    }
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
    writer.visit(V17, ACC_FINAL | ACC_SUPER, Code.CLASS, null, Code.BASE_CLASS, null);
    Constants constants = new Constants();
    methods.forEach(
        (entry, states) -> {
          Code code = method(writer, ACC_PRIVATE, MethodCode.name(entry), constants);
          new MethodCode(program, outlook, layout, states, code).emit();
        });
    emitAttempt(method(writer, ACC_PUBLIC, "attempt", constants), program.start());
    emitConstructor(writer);
    emitStaticFields(writer);
    try {
      return Optional.of(define(writer.toByteArray(), constants));
    } catch (ClassTooLargeException | MethodTooLargeException e) {
      return Optional.empty();
    }
  }

  private static Code method(ClassWriter writer, int access, String name, Constants constants) {
    return new Code(writer.visitMethod(access, name, Code.METHOD_TYPE, null, null), constants);
  }

  private static void emitAttempt(Code code, int start) {
    code.load(Code.THIS, Code.TEXT, Code.AT, Code.END, Code.DEPTH);
    code.callGenerated(MethodCode.name(start));
    code.op(IRETURN);
    code.finish();
  }

  private static void emitConstructor(ClassWriter writer) {
    MethodVisitor method = writer.visitMethod(0, "<init>", "([I)V", null, null);
    method.visitVarInsn(ALOAD, 0);
    method.visitVarInsn(ALOAD, 1);
    method.visitMethodInsn(INVOKESPECIAL, Code.BASE_CLASS, "<init>", "([I)V", false);
    method.visitInsn(RETURN);
    method.visitMaxs(0, 0);
  }

  private static void emitStaticFields(ClassWriter writer) {
    MethodVisitor method = writer.visitMethod(ACC_STATIC, "<clinit>", "()V", null, null);
    emitStaticField(writer, method, 0, Constants.TABLE, "[Z");
    emitStaticField(writer, method, 1, Constants.OBJECTS, OBJECT_ARRAY);
    method.visitInsn(RETURN);
    method.visitMaxs(0, 0);
  }

  /** {@code static final T name = classDataAt(lookup(), "_", T.class, index)} */
  private static void emitStaticField(
      ClassWriter writer, MethodVisitor initializer, int index, String name, String type) {
    writer.visitField(ACC_PRIVATE | ACC_STATIC | ACC_FINAL, name, type, null, null);
    String handles = Type.getInternalName(MethodHandles.class);
    String lookup = Type.getDescriptor(MethodHandles.Lookup.class);
    initializer.visitMethodInsn(INVOKESTATIC, handles, "lookup", "()" + lookup, false);
    initializer.visitLdcInsn("_");
    initializer.visitLdcInsn(Type.getType(type));
    initializer.visitLdcInsn(index);
    String classDataAt = "(" + lookup + "Ljava/lang/String;Ljava/lang/Class;I)Ljava/lang/Object;";
    initializer.visitMethodInsn(INVOKESTATIC, handles, "classDataAt", classDataAt, false);
    initializer.visitTypeInsn(CHECKCAST, type);
    initializer.visitFieldInsn(PUTSTATIC, Code.CLASS, name, type);
  }

  private static EngineClass define(byte[] classFile, Constants constants) {
    List<Object> data = List.of(constants.table(), constants.objects());
    try {
      return new EngineClass(
          MethodHandles.lookup()
              .defineHiddenClassWithClassData(classFile, data, true)
              .lookupClass()
              .asSubclass(CompiledEngine.class)
              .getDeclaredConstructor(int[].class));
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("Cannot define a generated matcher.", e);
    }
  }

  /** An engine that writes the groups' offsets into {@code slots}. */
  public CompiledEngine newEngine(int[] slots) {
    try {
      return constructor.newInstance((Object) slots);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("Cannot create a generated matcher.", e);
    }
  }
}
