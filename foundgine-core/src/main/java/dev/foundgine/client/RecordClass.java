package dev.foundgine.client;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.RecordComponent;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes records of one class and takes them apart. Reflection looks its members up only once. */
final class RecordClass {
  private static final ClassValue<RecordClass> KNOWN =
      new ClassValue<>() {
        @Override
        protected RecordClass computeValue(Class<?> type) {
          return new RecordClass(type);
        }
      };

  private final List<RecordComponent> components;
  private final Constructor<?> constructor;

  private RecordClass(Class<?> type) {
    components = List.of(type.getRecordComponents());
    try {
      constructor =
          type.getDeclaredConstructor(
              components.stream().map(RecordComponent::getType).toArray(Class<?>[]::new));
    } catch (NoSuchMethodException e) {
      throw failure(e);
    }
    constructor.trySetAccessible();
    components.forEach(component -> component.getAccessor().trySetAccessible());
  }

  static RecordClass of(Class<?> type) {
    return KNOWN.get(type);
  }

  List<RecordComponent> components() {
    return components;
  }

  Object make(@Nullable Object[] values) {
    try {
      return constructor.newInstance(values);
    } catch (ReflectiveOperationException e) {
      throw failure(e);
    }
  }

  static @Nullable Object get(RecordComponent component, Record row) {
    try {
      return component.getAccessor().invoke(row);
    } catch (ReflectiveOperationException e) {
      throw failure(e);
    }
  }

  /** A record's constructor may refuse its values; that refusal is the one to pass on. */
  private static RuntimeException failure(ReflectiveOperationException e) {
    return e instanceof InvocationTargetException && e.getCause() instanceof RuntimeException cause
        ? cause
        : new IllegalStateException(e);
  }
}
