package dev.foundgine.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.TokenStreamFactory;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.ByteArrayBuilder;

/**
 * JSON as plain Java: {@code Map}, {@code List}, {@code String}, {@code Boolean}, null, and exact
 * numbers ({@code Integer}, {@code Long}, {@code BigInteger} or {@code BigDecimal}).
 */
public final class Json {
  /** How deep a document may nest. */
  public static final int MAX_NESTING = 200;

  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .disable(TokenStreamFactory.Feature.INTERN_PROPERTY_NAMES)
          .streamReadConstraints(
              StreamReadConstraints.builder().maxNestingDepth(MAX_NESTING).build())
          .build();

  /** Text that is already JSON, and is written as it stands. */
  public record Raw(String text) {}

  private Json() {}

  /**
   * Reads one document.
   *
   * @throws SyntaxException if it is malformed or repeats a key
   */
  public static @Nullable Object parse(byte[] json) {
    try (var parser = FACTORY.createParser(ObjectReadContext.empty(), json)) {
      if (parser.nextToken() == null) {
        throw new SyntaxException("it is empty");
      }
      var value = read(parser);
      if (parser.nextToken() != null) {
        throw new SyntaxException("more text follows the first value");
      }
      return value;
    } catch (StreamConstraintsException | NumberFormatException e) {
      throw new SyntaxException("it nests too deeply, or a number or name in it is too long");
    } catch (JacksonException e) {
      var at = e.getLocation();
      // Jackson's remarks in brackets name its own settings.
      var cause =
          String.valueOf(e.getOriginalMessage())
              .replaceAll("(?s)(: enable| \\((start marker|for |not rec)).*", "");
      throw new SyntaxException(
          at == null
              ? cause
              : cause + " at line " + at.getLineNr() + ", column " + at.getColumnNr());
    }
  }

  public static @Nullable Object parse(String json) {
    return parse(json.getBytes(UTF_8));
  }

  /** Those of a well-formed object's members that have one of {@code names}. */
  public static Map<String, @Nullable Object> members(byte[] object, Set<String> names) {
    var members = new LinkedHashMap<String, @Nullable Object>();
    try (var parser = FACTORY.createParser(ObjectReadContext.empty(), object)) {
      parser.nextToken();
      for (var name = parser.nextName(); name != null; name = parser.nextName()) {
        parser.nextToken();
        if (names.contains(name)) {
          members.put(name, read(parser));
        } else {
          parser.skipChildren();
        }
      }
    }
    return members;
  }

  private static @Nullable Object read(JsonParser parser) {
    return switch (parser.currentToken()) {
      case START_OBJECT -> {
        var object = new LinkedHashMap<String, @Nullable Object>();
        for (var name = parser.nextName(); name != null; name = parser.nextName()) {
          if (object.containsKey(name)) {
            throw new SyntaxException(
                "the key " + Names.quote(name) + " appears twice in one object");
          }
          parser.nextToken();
          object.put(name, read(parser));
        }
        yield object;
      }
      case START_ARRAY -> {
        var array = new ArrayList<@Nullable Object>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          array.add(read(parser));
        }
        yield array;
      }
      case VALUE_NUMBER_INT -> parser.getNumberValue();
      case VALUE_NUMBER_FLOAT -> parser.getDecimalValue();
      case VALUE_TRUE -> true;
      case VALUE_FALSE -> false;
      case VALUE_NULL -> null;
      default -> parser.getString();
    };
  }

  /** A value that is known to be an object. */
  @SuppressWarnings("unchecked")
  public static Map<String, @Nullable Object> asObject(@Nullable Object value) {
    if (value instanceof Map<?, ?> map) {
      return (Map<String, @Nullable Object>) map;
    }
    throw new SyntaxException("it is not an object");
  }

  /** A value that is known to be an array. */
  @SuppressWarnings("unchecked")
  public static List<@Nullable Object> asArray(@Nullable Object value) {
    if (value instanceof List<?> list) {
      return (List<@Nullable Object>) list;
    }
    throw new SyntaxException("it is not an array");
  }

  /** An object of alternating names and values, in that order. Null values are left out. */
  public static Map<String, Object> object(@Nullable Object... namesAndValues) {
    var object = new LinkedHashMap<String, Object>();
    for (int i = 0; i < namesAndValues.length; i += 2) {
      var value = namesAndValues[i + 1];
      if (value != null) {
        object.put(String.valueOf(namesAndValues[i]), value);
      }
    }
    return object;
  }

  public static JsonGenerator generator(OutputStream out) {
    return FACTORY.createGenerator(ObjectWriteContext.empty(), out);
  }

  public static byte[] bytes(@Nullable Object value) {
    var out = new ByteArrayBuilder();
    try (var json = generator(out)) {
      write(json, value);
    }
    return out.toByteArray();
  }

  public static String text(@Nullable Object value) {
    return new String(bytes(value), UTF_8);
  }

  /** Writes a plain value; anything else is written as its {@code toString()}. */
  public static void write(JsonGenerator json, @Nullable Object value) {
    switch (value) {
      case null -> json.writeNull();
      case Boolean flag -> json.writeBoolean(flag);
      case BigDecimal number -> json.writeNumber(number);
      case BigInteger number -> json.writeNumber(number);
      case Number number -> json.writeNumber(number.toString());
      case Raw raw -> json.writeRawValue(raw.text());
      case Map<?, ?> object -> {
        json.writeStartObject();
        object.forEach(
            (name, member) -> {
              json.writeName(String.valueOf(name));
              write(json, member);
            });
        json.writeEndObject();
      }
      case Collection<?> array -> {
        json.writeStartArray();
        array.forEach(item -> write(json, item));
        json.writeEndArray();
      }
      default -> json.writeString(value.toString());
    }
  }
}
