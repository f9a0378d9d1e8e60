/**
 * Values, exactly, in and out.
 *
 * <p>Between a request and a provider a value is held as: {@code String} for text, decimal, time,
 * interval and json; a {@code Number} for int and long (or a {@code String}, for a computed one);
 * {@code Double}; {@code Boolean}; {@code LocalDate}, {@code LocalDateTime} and {@code
 * OffsetDateTime}, whose MAX and MIN are the infinities; {@code UUID}; {@code byte[]}; and a {@code
 * List} for an array.
 */
package dev.foundgine.value;
