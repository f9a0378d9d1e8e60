package dev.foundgine.client;

import dev.foundgine.answer.Answer;
import dev.foundgine.answer.Refusal;
import dev.foundgine.answer.Status;
import dev.foundgine.model.Argument;
import dev.foundgine.model.Member;
import dev.foundgine.model.Type;
import dev.foundgine.syntax.Json;
import dev.foundgine.syntax.Names;
import dev.foundgine.syntax.SyntaxException;
import dev.foundgine.value.ValueReader;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAmount;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Maps between plain JSON values and records. A component may be a {@code String}, a number, a
 * {@code BigDecimal}, a boolean, an enum, a {@code UUID}, a {@code java.time} value, {@code
 * byte[]}, another record, a {@code List} of those, or an {@code Object} or {@code Map} for JSON.
 *
 * <p>An enum's constant is stored as its name in lower case, or as its {@code toString()} if that
 * is something else.
 */
public final class Records {
  private static final Map<Class<?>, Type.Kind> KINDS =
      Map.ofEntries(
          Map.entry(String.class, Type.Kind.TEXT),
          Map.entry(int.class, Type.Kind.INT),
          Map.entry(Integer.class, Type.Kind.INT),
          Map.entry(long.class, Type.Kind.LONG),
          Map.entry(Long.class, Type.Kind.LONG),
          Map.entry(BigDecimal.class, Type.Kind.DECIMAL),
          Map.entry(double.class, Type.Kind.FLOAT),
          Map.entry(Double.class, Type.Kind.FLOAT),
          Map.entry(boolean.class, Type.Kind.BOOL),
          Map.entry(Boolean.class, Type.Kind.BOOL),
          Map.entry(LocalDate.class, Type.Kind.DATE),
          Map.entry(LocalTime.class, Type.Kind.TIME),
          Map.entry(LocalDateTime.class, Type.Kind.TIMESTAMP),
          Map.entry(Instant.class, Type.Kind.INSTANT),
          Map.entry(OffsetDateTime.class, Type.Kind.INSTANT),
          Map.entry(Duration.class, Type.Kind.INTERVAL),
          Map.entry(UUID.class, Type.Kind.UUID),
          Map.entry(byte[].class, Type.Kind.BYTES),
          Map.entry(Object.class, Type.Kind.JSON),
          Map.entry(Map.class, Type.Kind.JSON));

  /** What {@code toString()} writes in a form that the engine reads. */
  private static final List<Class<?>> TEXTUAL =
      List.of(
          CharSequence.class, Character.class, UUID.class, Temporal.class, TemporalAmount.class);

  private static final ClassValue<List<Object>> SELECTIONS =
      new ClassValue<>() {
        @Override
        protected List<Object> computeValue(Class<?> type) {
          return selection(type, List.of());
        }
      };

  private Records() {}

  /** Reads an answer's {@code data}. A member that a row lacks, such as a denied field, is null. */
  public static <R extends Record> List<R> rows(Answer answer, Class<R> type) {
    if (answer.status() != Status.OK) {
      throw Refusal.of(answer);
    }
    return rows(Json.asArray(answer.toMap().get("data")), type);
  }

  public static <R extends Record> List<R> rows(
      List<? extends @Nullable Object> rows, Class<R> type) {
    return rows.stream().map(row -> read(row, type)).toList();
  }

  /** Reads one object. Its members match components whatever their case, {@code _} and dots. */
  public static <R extends Record> R read(@Nullable Object json, Class<R> type) {
    var members = new HashMap<String, @Nullable Object>();
    Json.asObject(json)
        .forEach((name, value) -> members.put(Names.normalize(name.replace(".", "")), value));
    var known = RecordClass.of(type);
    var values = new Object[known.components().size()];
    for (int i = 0; i < values.length; i++) {
      var component = known.components().get(i);
      values[i] = component(members.get(Names.normalize(component.getName())), component);
    }
    return type.cast(known.make(values));
  }

  /**
   * A Java value as plain JSON.
   *
   * @throws IllegalArgumentException for a class that has no such form
   */
  public static @Nullable Object plain(@Nullable Object value) {
    return switch (value) {
      case null -> null;
      case String text -> text;
      case Json.Raw raw -> Json.parse(raw.text());
      case Record row -> {
        var members = new LinkedHashMap<String, @Nullable Object>();
        RecordClass.of(row.getClass())
            .components()
            .forEach(
                component ->
                    members.put(component.getName(), plain(RecordClass.get(component, row))));
        yield members;
      }
      case Map<?, ?> map -> {
        var members = new LinkedHashMap<String, @Nullable Object>();
        map.forEach((name, member) -> members.put(name.toString(), plain(member)));
        yield members;
      }
      case Collection<?> items -> items.stream().map(Records::plain).toList();
      case byte[] bytes -> Base64.getEncoder().encodeToString(bytes);
      case Object[] items -> plain(Arrays.asList(items));
      case Optional<?> optional -> plain(optional.orElse(null));
      case Where filter -> filter.toMap();
      case Enum<?> constant ->
          constant.toString().equals(constant.name())
              ? constant.name().toLowerCase(Locale.ROOT)
              : constant.toString();
      case Double number when !Double.isFinite(number) -> number.toString();
      case Float number -> plain(Double.valueOf(number.toString()));
      case Number number -> number;
      case Boolean flag -> flag;
      case ZonedDateTime time -> time.toOffsetDateTime().toString();
      default -> {
        if (TEXTUAL.stream().noneMatch(type -> type.isInstance(value))) {
          throw new IllegalArgumentException(
              "A "
                  + value.getClass().getTypeName()
                  + " cannot be a value. Convert it to text, a number, a java.time value, a record or a list.");
        }
        yield value.toString();
      }
    };
  }

  /**
   * A record's components as a capability's arguments; one that is {@code @Nullable} is optional.
   */
  public static List<Argument> arguments(Class<?> type) {
    var arguments = new ArrayList<Argument>();
    for (var component : type.getRecordComponents()) {
      var element = elementOf(component);
      var kind =
          element.isEnum() ? Type.Kind.TEXT : element.isRecord() ? Type.Kind.JSON : kindOf(element);
      var values =
          element.isEnum()
              ? Stream.of(element.getEnumConstants())
                  .map(constant -> String.valueOf(plain(constant)))
                  .toList()
              : List.<String>of();
      var description = component.getAnnotation(Description.class);
      arguments.add(
          new Argument(
              component.getName(),
              new Type(kind, component.getType() == List.class),
              component.getAnnotatedType().isAnnotationPresent(Nullable.class),
              description == null ? null : description.value(),
              new Member.Vocabulary(values, Map.of()),
              element.isRecord() ? arguments(element) : List.of()));
    }
    return List.copyOf(arguments);
  }

  static List<Object> selection(Class<?> type) {
    return SELECTIONS.get(type);
  }

  private static List<Object> selection(Class<?> type, List<Class<?>> enclosing) {
    if (enclosing.contains(type)) {
      throw new IllegalArgumentException(
          type.getSimpleName() + " contains itself, so the intent has to say what to select.");
    }
    var path = Stream.<Class<?>>concat(enclosing.stream(), Stream.of(type)).toList();
    return Stream.of(type.getRecordComponents())
        .<Object>map(
            component ->
                elementOf(component).isRecord()
                    ? Map.of(component.getName(), selection(elementOf(component), path))
                    : component.getName())
        .toList();
  }

  private static @Nullable Object component(@Nullable Object json, RecordComponent component) {
    if (json == null && component.getType().isPrimitive()) {
      throw new IllegalArgumentException(
          nameOf(component) + " is a primitive, but its value is null or was not selected.");
    }
    try {
      return value(json, component.getGenericType());
    } catch (SyntaxException | DateTimeException | NumberFormatException e) {
      throw new IllegalArgumentException(
          nameOf(component) + " cannot hold the value that was read.", e);
    }
  }

  private static String nameOf(RecordComponent component) {
    return component.getDeclaringRecord().getSimpleName() + "." + component.getName();
  }

  private static @Nullable Object value(@Nullable Object json, java.lang.reflect.Type generic) {
    var type = rawOf(generic);
    if (json == null || KINDS.get(type) == Type.Kind.JSON) {
      return json;
    }
    if (type == List.class) {
      return Json.asArray(json).stream()
          .map(item -> value(item, ((ParameterizedType) generic).getActualTypeArguments()[0]))
          .toList();
    }
    if (type.isRecord()) {
      return read(json, type.asSubclass(Record.class));
    }
    if (type.isEnum()) {
      var constants = List.<Object>of(type.getEnumConstants());
      var word = Names.normalize(json.toString());
      return Stream.concat(
              constants.stream().filter(constant -> json.equals(plain(constant))),
              constants.stream()
                  .filter(constant -> Names.normalize(constant.toString()).equals(word)))
          .findFirst()
          .orElseThrow(() -> new SyntaxException(type.getSimpleName() + " has no such constant."));
    }
    var value = ValueReader.read(Type.of(kindOf(type)), json, ZoneOffset.UTC);
    return switch (kindOf(type)) {
      case DECIMAL -> new BigDecimal(value.toString());
      case TIME -> LocalTime.parse(value.toString());
      case INTERVAL -> Duration.parse(value.toString());
      case INSTANT -> type == Instant.class ? ((OffsetDateTime) value).toInstant() : value;
      default -> value;
    };
  }

  private static Class<?> elementOf(RecordComponent component) {
    return component.getType() == List.class
        ? rawOf(((ParameterizedType) component.getGenericType()).getActualTypeArguments()[0])
        : component.getType();
  }

  private static Class<?> rawOf(java.lang.reflect.Type generic) {
    return (Class<?>)
        (generic instanceof ParameterizedType parameterized ? parameterized.getRawType() : generic);
  }

  private static Type.Kind kindOf(Class<?> type) {
    var kind = KINDS.get(type);
    if (kind == null) {
      throw new IllegalArgumentException("A record's component cannot be a " + type.getName());
    }
    return kind;
  }
}
