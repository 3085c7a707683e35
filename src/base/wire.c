#include "base/wire.h"

enum { DIGIT_BITS = 7, HAS_MORE = 1 << DIGIT_BITS };

void wire_put(Buffer *out, uint64_t value) {
  for (; value >= HAS_MORE; value >>= DIGIT_BITS) buffer_add_byte(out, (char)(value | HAS_MORE));
  buffer_add_byte(out, (char)value);
}

void wire_put_text(Buffer *out, Text text) {
  wire_put(out, text.size);
  buffer_add(out, text);
}

void wire_put_buffer(Buffer *out, Buffer *inner) {
  wire_put(out, inner->size);
  buffer_add_buffer(out, inner);
  buffer_free(inner);
}

bool wire_expect(Wire *wire, bool holds) {
  if (!holds && wire_is_sound(wire)) *wire->state = WIRE_DAMAGED;
  return wire_is_sound(wire);
}

bool wire_goes_on(Wire *wire, const Arena *arena) {
  if (arena->failed && wire_is_sound(wire)) *wire->state = WIRE_OUT_OF_MEMORY;
  return wire_is_sound(wire);
}

uint64_t wire_take(Wire *wire, uint64_t most) {
  uint64_t value = 0;
  for (size_t at = 0; at < wire->rest.size && at * DIGIT_BITS < 64; at++) {
    uint8_t byte = (uint8_t)wire->rest.bytes[at];
    value |= (uint64_t)(byte % HAS_MORE) << at * DIGIT_BITS;
    if (byte >= HAS_MORE) continue;
    wire->rest = text_slice(wire->rest, at + 1, wire->rest.size);
    return wire_expect(wire, value <= most) ? value : 0;
  }
  (void)wire_expect(wire, false);
  return 0;
}

size_t wire_take_count(Wire *wire) {
  uint64_t count = wire_take(wire, INT32_MAX);
  return wire_expect(wire, count <= wire->rest.size) ? (size_t)count : 0;
}

Text wire_take_bytes(Wire *wire, uint64_t size) {
  if (!wire_expect(wire, size <= wire->rest.size) || size == 0) return text_of("");
  Text bytes = text_slice(wire->rest, 0, (size_t)size);
  wire->rest = text_slice(wire->rest, bytes.size, wire->rest.size);
  return bytes;
}

Text wire_take_text(Wire *wire) { return wire_take_bytes(wire, wire_take(wire, UINT64_MAX)); }
