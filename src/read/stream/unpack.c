#include "read/stream/unpack.h"

#include <isa-l/igzip_lib.h>
#include <zstd.h>
#include <zstd_errors.h>

enum {
  PACKED_BYTES = 64 << 10,
  GZIP_RESERVED_FLAGS = 0xE0,
  LARGEST_WINDOW_BITS = sizeof(size_t) > 4 ? 31 : 30
};

typedef struct Unpacker Unpacker;

/* One call of a library's decoder. */
typedef struct {
  Text packed;
  char *into;
  size_t room;
  size_t used, made;
} Step;

typedef struct {
  const char *name;
  bool (*recognises)(Text start);
  bool (*start)(Unpacker *unpacker);
  bool (*step)(Unpacker *unpacker, Step *step);
} Packing;

struct Unpacker {
  Stream stream;
  Stream *packed;
  const Packing *packing;
  const Input *input;
  Diagnostics *diagnostics;
  bool at_boundary; /* Between two members or frames: the only place where the file may end. */
  struct inflate_state *gzip;
  struct isal_gzip_header gzip_header;
  bool is_past_header;
  ZSTD_DStream *zstd;
};

static bool fail_damaged(const Unpacker *unpacker, const char *reason) {
  return diagnostics_fail(unpacker->diagnostics, PODIUM_BAD_DATA, input_location(unpacker->input, 0, 0),
                          "this %s file cannot be unpacked (%s); fetch or compress it again",
                          unpacker->packing->name, reason);
}

static bool gzip_recognises(Text start) { return text_starts_with(start, "\x1F\x8B"); }

static bool gzip_start(Unpacker *unpacker) {
  if (!unpacker->gzip) unpacker->gzip = memory_array(1, sizeof *unpacker->gzip);
  if (!unpacker->gzip) return false;
  isal_inflate_init(unpacker->gzip);
  unpacker->gzip->crc_flag = ISAL_GZIP_NO_HDR_VER;
  unpacker->gzip_header = (struct isal_gzip_header){0};
  unpacker->is_past_header = false;
  return true;
}

/* isal_inflate could read the header too, but it forgets the flags of one that comes in two pieces. */
static bool gzip_read_header(Unpacker *unpacker) {
  int status = isal_read_gzip_header(unpacker->gzip, &unpacker->gzip_header);
  unpacker->is_past_header = status == ISAL_DECOMP_OK;
  return (status >= 0 && !(unpacker->gzip_header.flags & GZIP_RESERVED_FLAGS)) ||
         fail_damaged(unpacker, "bad header");
}

static bool gzip_inflate(Unpacker *unpacker) {
  int status = isal_inflate(unpacker->gzip);
  return status >= 0 ||
         fail_damaged(unpacker, status == ISAL_INCORRECT_CHECKSUM ? "wrong checksum" : "bad data");
}

static bool gzip_step(Unpacker *unpacker, Step *step) {
  if (unpacker->at_boundary) {
    /* Tape and block tools pad the last member with zeros, and gzip itself lets them. */
    while (step->used < step->packed.size && step->packed.bytes[step->used] == 0) step->used++;
    if (step->used > 0) return true;
    if (step->packed.size > 1 && !gzip_recognises(step->packed))
      return fail_damaged(unpacker, "other data follows it");
  }

  struct inflate_state *gzip = unpacker->gzip;
  gzip->next_in = (uint8_t *)step->packed.bytes;
  gzip->avail_in = (uint32_t)size_min(step->packed.size, INT32_MAX);
  gzip->next_out = (uint8_t *)step->into;
  gzip->avail_out = (uint32_t)size_min(step->room, INT32_MAX);
  if (!(unpacker->is_past_header ? gzip_inflate(unpacker) : gzip_read_header(unpacker))) return false;
  step->used = (size_t)((const char *)gzip->next_in - step->packed.bytes);
  step->made = (size_t)((char *)gzip->next_out - step->into);
  unpacker->at_boundary = gzip->block_state == ISAL_BLOCK_FINISH;
  return !unpacker->at_boundary || gzip_start(unpacker);
}

static bool zstd_recognises(Text start) {
  bool skippable = start.size >= 4 && (start.bytes[0] & 0xF0) == 0x50 &&
                   text_starts_with(text_slice(start, 1, 4), "\x2A\x4D\x18");
  return skippable || text_starts_with(start, "\x28\xB5\x2F\xFD");
}

static bool zstd_start(Unpacker *unpacker) {
  unpacker->zstd = ZSTD_createDStream();
  return unpacker->zstd &&
         !ZSTD_isError(ZSTD_DCtx_setParameter(unpacker->zstd, ZSTD_d_windowLogMax, LARGEST_WINDOW_BITS));
}

static bool zstd_step(Unpacker *unpacker, Step *step) {
  ZSTD_inBuffer in = {step->packed.bytes, step->packed.size, 0};
  ZSTD_outBuffer out = {step->into, step->room, 0};
  size_t status = ZSTD_decompressStream(unpacker->zstd, &out, &in);
  step->used = in.pos;
  step->made = out.pos;
  unpacker->at_boundary = status == 0;
  if (!ZSTD_isError(status)) return true;
  if (ZSTD_getErrorCode(status) == ZSTD_error_frameParameter_windowTooLarge)
    return diagnostics_fail(
        unpacker->diagnostics, PODIUM_BAD_DATA, input_location(unpacker->input, 0, 0),
        "this zstd file has a window of more than %d GiB, the limit; compress it with a smaller one",
        1 << (LARGEST_WINDOW_BITS - 30));
  return ZSTD_getErrorCode(status) != ZSTD_error_memory_allocation &&
         fail_damaged(unpacker, ZSTD_getErrorName(status));
}

static const Packing PACKINGS[] = {
    {"gzip", gzip_recognises, gzip_start, gzip_step},
    {"zstd", zstd_recognises, zstd_start, zstd_step},
};

static bool refill(Stream *stream, char *into, size_t room, size_t *got) {
  Unpacker *unpacker = (Unpacker *)stream;
  while (*got == 0) {
    Step step = {.room = room};
    step.into = into;
    if (!stream_peek(unpacker->packed, 0, &step.packed)) return false;
    if (step.packed.size == 0 && !stream_peek(unpacker->packed, PACKED_BYTES, &step.packed)) return false;
    if (step.packed.size == 0 && unpacker->at_boundary) return true;
    if (!unpacker->packing->step(unpacker, &step)) return false;
    stream_skip(unpacker->packed, step.used);
    *got = step.made;
    if (step.packed.size == 0 && step.made == 0 && !unpacker->at_boundary)
      return diagnostics_fail(unpacker->diagnostics, PODIUM_BAD_DATA, input_location(unpacker->input, 0, 0),
                              "this %s file is cut short; fetch or compress it again",
                              unpacker->packing->name);
  }
  return true;
}

static void destroy(Stream *stream) {
  Unpacker *unpacker = (Unpacker *)stream;
  memory_free(unpacker->gzip);
  ZSTD_freeDStream(unpacker->zstd);
  stream_close(unpacker->packed);
  memory_free(unpacker);
}

Stream *unpack_open(Stream *packed, const Input *input, Diagnostics *diagnostics) {
  Text start = {0};
  bool ok = stream_peek(packed, 4, &start);
  const Packing *packing = NULL;
  for (size_t i = 0; i < COUNT_OF(PACKINGS); i++)
    if (PACKINGS[i].recognises(start)) packing = &PACKINGS[i];
  if (ok && !packing) return packed;

  Unpacker *unpacker = ok ? memory_array(1, sizeof *unpacker) : NULL;
  if (!unpacker) {
    stream_close(packed);
    return NULL;
  }
  *unpacker = (Unpacker){.stream = {.refill = refill, .destroy = destroy},
                         .packed = packed,
                         .packing = packing,
                         .input = input,
                         .diagnostics = diagnostics};
  if (packing->start(unpacker)) return &unpacker->stream;
  destroy(&unpacker->stream);
  return NULL;
}
