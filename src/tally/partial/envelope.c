#include "tally/partial/envelope.h"

#include "base/text/display.h"
#include "tally/keys/entries.h"

#include <inttypes.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

static const char MAGIC[] = "podium partial\n";

/* ---- Hashes ---- */

uint64_t partial_hash(Text bytes) { return XXH3_64bits(bytes.bytes, bytes.size); }

static uint64_t hash_on(uint64_t hash, uint64_t word, Text text) {
  return XXH3_64bits_withSeed(text.bytes, text.size, hash + word);
}

uint64_t partial_hash_rules(const Rules *rules) {
  uint64_t hash = 0;
  for (size_t i = 0; i < rules->part_count; i++)
    hash = hash_on(hash, rules->parts[i]->is_criterion, rules->parts[i]->text);
  return hash;
}

uint64_t partial_hash_tables(const TallyContext *context) {
  uint64_t hash = 1;
  for (size_t sheet = 1; sheet < context->plan->sheet_count; sheet++) {
    const LookupTable *table = &context->tables[sheet - 1];
    for (size_t c = 0; c < context->plan->sheets[sheet].column_count; c++) {
      hash = hash_on(hash, table->input->columns[c].mark, context->plan->sheets[sheet].columns[c].folded);
      for (size_t row = 0; row < table->count; row++)
        hash = hash_on(hash, table->lines[row] << 2 | table->columns[c][row].kind,
                       cell_text(table->columns[c][row]));
    }
  }
  return hash;
}

/* ---- Writing. The large texts go out from where they are. ---- */

typedef struct {
  XXH3_state_t checksum;
  podium_write_fn *write;
  void *context;
  Buffer small;
  bool has_failed;
} Sending;

static void send_bytes(Sending *sending, Text bytes) {
  if (bytes.size == 0 || sending->has_failed || sending->small.failed) return;
  (void)XXH3_64bits_update(&sending->checksum, bytes.bytes, bytes.size);
  sending->has_failed = !sending->write(sending->context, bytes.bytes, bytes.size);
}

static void send_text(Sending *sending, Text text) {
  wire_put(&sending->small, text.size);
  send_bytes(sending, buffer_text(&sending->small));
  sending->small.size = 0;
  send_bytes(sending, text);
}

bool partial_write(const Partial *partial, podium_write_fn *write, void *context, Diagnostics *diagnostics) {
  Sending sending = {.write = write, .context = context};
  Buffer *out = &sending.small;
  (void)XXH3_64bits_reset(&sending.checksum);
  buffer_add_string(out, MAGIC);
  wire_put_text(out, text_of(PODIUM_VERSION));
  uint64_t words[] = {partial->rules_hash, partial->tables_hash, partial->plan_hash, partial->shard_count,
                      partial->shard,      partial->has_scores,  partial->part_count};
  for (size_t i = 0; i < COUNT_OF(words); i++) wire_put(out, words[i]);
  for (const SavedPart *part = partial->parts; part < partial->parts + partial->part_count; part++) {
    wire_put(out, part->number);
    wire_put(out, part->row_count);
    wire_put(out, part->input_count);
    wire_put_text(out, part->description);
    send_text(&sending, part->rows);
  }
  send_text(&sending, partial->state);
  XXH64_canonical_t checksum;
  XXH64_canonicalFromHash(&checksum, XXH3_64bits_digest(&sending.checksum));
  send_bytes(&sending, (Text){(const char *)checksum.digest, sizeof checksum});
  bool ok = !out->failed;
  buffer_free(out);
  return ok && (!sending.has_failed || diagnostics_fail(diagnostics, PODIUM_SYSTEM_ERROR, (Location){0},
                                                        "the tally could not be written"));
}

/* ---- Reading ---- */

bool partial_fail_as_damaged(Diagnostics *diagnostics) {
  diagnostics_free(diagnostics);
  return diagnostics_fail_as(diagnostics, "damaged-partial", PODIUM_BAD_DATA, (Location){0},
                             "this is not a partial tally as podium saved it; tally that part again");
}

static bool read_parts(Partial *partial, Wire *wire, Arena *arena) {
  partial->part_count = wire_take_count(wire);
  partial->parts = arena_array(arena, partial->part_count, sizeof(SavedPart));
  for (size_t i = 0; partial->parts && i < partial->part_count; i++) {
    SavedPart *part = &partial->parts[i];
    part->number = wire_take(wire, MOST_PARTS);
    part->row_count = wire_take(wire, ROSTER_ROWS);
    part->input_count = (size_t)wire_take(wire, line_input(UINT64_MAX));
    part->description = wire_take_text(wire);
    part->rows = wire_take_text(wire);
    (void)wire_expect(wire, part->number > (i > 0 ? part[-1].number : 0) &&
                                (part->input_count > 0 ? partial->plan_hash != 0 : part->row_count == 0));
  }
  return partial->parts;
}

bool partial_read(Partial *partial, Text bytes, Arena *arena, Diagnostics *diagnostics) {
  XXH64_canonical_t checksum;
  if (bytes.size < strlen(MAGIC) + sizeof checksum || !text_starts_with(bytes, MAGIC))
    return partial_fail_as_damaged(diagnostics);
  Text checked = text_slice(bytes, 0, bytes.size - sizeof checksum);
  WireState state = WIRE_SOUND;
  Wire wire = {text_slice(checked, strlen(MAGIC), checked.size), &state};
  Text version = wire_take_text(&wire);
  if (wire_is_sound(&wire) && !text_equal(version, text_of(PODIUM_VERSION)))
    return diagnostics_fail_as(diagnostics, "other-version", PODIUM_BAD_REQUEST, (Location){0},
                               "this partial tally was saved by podium %s, and this is " PODIUM_VERSION
                               "; install the same version on every machine",
                               excerpt(version).text);
  memcpy(&checksum, bytes.bytes + checked.size, sizeof checksum);
  if (XXH64_hashFromCanonical(&checksum) != partial_hash(checked))
    return partial_fail_as_damaged(diagnostics);
  *partial = (Partial){.rules_hash = wire_take(&wire, UINT64_MAX)};
  partial->tables_hash = wire_take(&wire, UINT64_MAX);
  partial->plan_hash = wire_take(&wire, UINT64_MAX);
  partial->shard_count = (size_t)wire_take(&wire, MOST_SHARDS);
  partial->shard = (size_t)wire_take(&wire, size_max(partial->shard_count, 1) - 1);
  partial->has_scores = wire_take(&wire, partial->shard_count > 0);
  if (!read_parts(partial, &wire, arena)) return false;
  partial->state = wire_take_text(&wire);
  return wire_expect(&wire, partial->part_count > 0 && wire.rest.size == 0) ||
         partial_fail_as_damaged(diagnostics);
}

/* ---- Whether two belong together ---- */

static bool refuse(Diagnostics *diagnostics, const char *code, const char *words) {
  Buffer message = {0};
  message_add(&message, words);
  (void)buffer_string(&message);
  diagnostics_add_failure(diagnostics, PODIUM_BAD_REQUEST,
                          (Diagnostic){.code = code, .message = message.bytes});
  return false;
}

bool partials_agree(const Partial *a, const Partial *b, Diagnostics *diagnostics) {
  if (a->rules_hash != b->rules_hash)
    return refuse(diagnostics, "other-rules",
                  "a partial tally was made by other rules; give every part the very same rules");
  if (a->plan_hash == 0 || b->plan_hash == 0) return true;
  if (a->tables_hash != b->tables_hash)
    return refuse(
        diagnostics, "other-lookups",
        "a partial tally was made with other lookups or another roster; give every part the same ones");
  return a->plan_hash == b->plan_hash || refuse(diagnostics, "other-plan",
                                                "the rules do not take the same columns in every part, or "
                                                "the parts' options differ; give every part "
                                                "the same columns in the same order, and the same options");
}

static bool have_same_parts(const Partial *a, const Partial *b) {
  for (size_t i = 0; a->part_count == b->part_count && i < a->part_count; i++)
    if (a->parts[i].number != b->parts[i].number || a->parts[i].row_count != b->parts[i].row_count ||
        a->parts[i].input_count != b->parts[i].input_count)
      return false;
  return a->part_count == b->part_count;
}

static bool fail_for_repeat(Diagnostics *diagnostics, const char *what, uint64_t number) {
  return diagnostics_fail_as(diagnostics, "same-part", PODIUM_BAD_REQUEST, (Location){0},
                             "%s %" PRIu64 " is here already, and would count twice; merge each one once",
                             what, number);
}

bool partials_fit(const Partial *a, const Partial *b, Diagnostics *diagnostics) {
  if (!partials_agree(a, b, diagnostics)) return false;
  if (a->shard_count != b->shard_count || a->has_scores != b->has_scores ||
      (a->has_scores ? !have_same_parts(a, b) : a->shard != b->shard))
    return refuse(
        diagnostics, "other-shard",
        "these partial tallies are not of one step; merge the same shard of every part, and then the scores "
        "of every shard");
  if (a->has_scores) return a->shard != b->shard || fail_for_repeat(diagnostics, "shard", a->shard);
  for (size_t i = 0, k = 0; i < a->part_count && k < b->part_count;) {
    if (a->parts[i].number == b->parts[k].number)
      return fail_for_repeat(diagnostics, "part", a->parts[i].number);
    ++*(a->parts[i].number < b->parts[k].number ? &i : &k);
  }
  return true;
}
