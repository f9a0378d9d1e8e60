package dev.foundgine.server.mcp;

import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.TypeRef;
import io.modelcontextprotocol.spec.McpError;
import io.modelcontextprotocol.spec.McpSchema;
import java.lang.reflect.Type;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;

/**
 * The SDK's JSON, with exact decimals. A tool's arguments are handed on as they were parsed, where
 * the SDK's own mapper would write them out and read them again.
 */
final class ExactMapper implements McpJsonMapper {
  private final JsonMapper jackson =
      JsonMapper.builder().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS).build();

  @Override
  public <T> T convertValue(Object value, Class<T> type) {
    return type.cast(convert(value, type));
  }

  @Override
  @SuppressWarnings("unchecked")
  public <T> T convertValue(Object value, TypeRef<T> type) {
    return (T) convert(value, type.getType());
  }

  private Object convert(Object value, Type type) {
    if (type == McpSchema.CallToolRequest.class) {
      return new McpSchema.CallToolRequest(name(value), arguments(value), null);
    }
    if (type == io.modelcontextprotocol.modern.McpSchema.CallToolRequest.class) {
      return new io.modelcontextprotocol.modern.McpSchema.CallToolRequest(
          name(value), arguments(value), null, null, null);
    }
    try {
      return jackson.convertValue(value, jackson.constructType(type));
    } catch (JacksonException | IllegalArgumentException e) {
      throw invalidParams("The params do not have the shape that this method takes.");
    }
  }

  private static String name(Object params) {
    if (params instanceof Map<?, ?> map && map.get("name") instanceof String name) {
      return name;
    }
    throw invalidParams("params.name must be the name of a tool.");
  }

  @SuppressWarnings("unchecked")
  private static @Nullable Map<String, Object> arguments(Object params) {
    return switch (((Map<?, ?>) params).get("arguments")) {
      case null -> null;
      case Map<?, ?> arguments -> (Map<String, Object>) arguments;
      default -> throw invalidParams("params.arguments must be an object.");
    };
  }

  private static McpError invalidParams(String message) {
    return McpError.builder(McpSchema.ErrorCodes.INVALID_PARAMS).message(message).build();
  }

  @Override
  public byte[] writeValueAsBytes(Object value) {
    return jackson.writeValueAsBytes(value);
  }

  @Override
  public String writeValueAsString(Object value) {
    return jackson.writeValueAsString(value);
  }

  @Override
  public <T> T readValue(String content, Class<T> type) {
    return jackson.readValue(content, type);
  }

  @Override
  public <T> T readValue(byte[] content, Class<T> type) {
    return jackson.readValue(content, type);
  }

  @Override
  public <T> T readValue(String content, TypeRef<T> type) {
    return jackson.readValue(content, jackson.constructType(type.getType()));
  }

  @Override
  public <T> T readValue(byte[] content, TypeRef<T> type) {
    return jackson.readValue(content, jackson.constructType(type.getType()));
  }
}
