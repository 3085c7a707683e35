/* Prizes against a naive evaluation, on small random contests that are full of ties. Here each entry is
 * judged alone, by counting the rivals that are ahead of it and level with it. */
#include "comparing.h"
#include "marks.h"

enum { SEED = 20260403, TRIALS = 3000, MOST_ENTRIES = 10, MOST_PRIZES = 4, MOST_AMOUNTS = 3 };

/* Money is counted in parts so small that any number of winners can share it, even as a percentage. */
enum { PARTS = 2520 * 100 };

typedef enum { UNSAID, TOP, PERCENT, ALL, EXACTLY, SPENDING, SKIPPING, QUOTAS } Quota;
typedef enum { ANYONE, COSTLY, NO_PRIZE, WON_FIRST, PAID_LITTLE, NOT_LEADING, CONDITIONS } Condition;
typedef enum { STANDINGS, BY_C, BY_C_THEN_A, BY_A_THEN_C, ORDERS } Order;
typedef enum { FIXED, OF_PURSE, OF_COST, PURSES } Purse;

typedef struct {
  Quota quota;
  int n; /* The number of places, the percentage or the budget. */
  Condition condition;
  Order order;
  bool per_track;
  int amounts[MOST_AMOUNTS];
  int amount_count;
  Purse purse;
} Prize;

typedef struct {
  int heat, track, a, b, c, cost;
  unsigned prizes; /* A bit for each. */
  bool is_paid;
  long paid;
} Entry;

typedef struct {
  Chance chance;
  Papers papers;
  Entry entries[MOST_ENTRIES];
  Prize prizes[MOST_PRIZES];
  int entry_count, prize_count;
  bool excludes, one_each, is_refused;
  size_t wins[QUOTAS], refusals[QUOTAS], shares, passed_over, skipped, ranked;
} Trial;

/* ---- Drawing a contest ---- */

static void draw_sheet(Trial *trial) {
  Chance *chance = &trial->chance;
  Buffer *out = &trial->papers.sheet;
  size_t heats = one_in(chance, 3) ? 2 : 1;
  size_t marks = 2 + below(chance, 4);
  trial->entry_count = 2 + (int)below(chance, MOST_ENTRIES - 1);
  buffer_add_string(out, "name,heat,track,a,b,c,cost\n");
  for (int i = 0; i < trial->entry_count; i++) {
    Entry *entry = &trial->entries[i];
    *entry = (Entry){0};
    buffer_format(out, "%c", 'A' + i);
    entry->heat = draw_mark(chance, out, heats, 0);
    entry->track = draw_mark(chance, out, 2, 8);
    entry->a = draw_mark(chance, out, marks, i == 0 ? 0 : 10);
    entry->b = draw_mark(chance, out, 2, 8);
    entry->c = draw_mark(chance, out, marks, 8);
    entry->cost = draw_mark(chance, out, 7, 0);
    buffer_add_byte(out, '\n');
  }
}

static Prize draw_prize(Chance *chance, bool is_first) {
  Prize prize = {.quota = (Quota)below(chance, QUOTAS)};
  prize.n = 1 + (int)below(chance, prize.quota == PERCENT ? 100 : prize.quota >= SPENDING ? 14 : 3);
  if (one_in(chance, 2)) prize.condition = (Condition)below(chance, is_first ? NO_PRIZE : CONDITIONS);
  if (one_in(chance, 2)) prize.order = (Order)below(chance, ORDERS);
  prize.per_track = one_in(chance, 4);
  if (one_in(chance, 2)) prize.amount_count = 1 + (int)below(chance, MOST_AMOUNTS);
  for (int i = 0; i < prize.amount_count; i++) prize.amounts[i] = 1 + (int)below(chance, 30);
  prize.purse = (Purse)below(chance, PURSES);
  if (prize.quota == UNSAID) prize.n = prize.amount_count > 0 ? prize.amount_count : 1;
  return prize;
}

static void print_prize(Buffer *out, const Prize *prize, int number) {
  static const char *const QUOTA[QUOTAS][2] = {{NULL, ""},
                                               {" top", ""},
                                               {" top", "%"},
                                               {NULL, " all"},
                                               {" exactly", ""},
                                               {" spending cost up to", ""},
                                               {" spending cost up to", " skipping"}};
  static const char *const CONDITION[CONDITIONS] = {"",
                                                    " where cost > 1",
                                                    " where not won()",
                                                    " where won(\"P0\")",
                                                    " where default(paid(), 0) < 10",
                                                    " where place() > 1"};
  static const char *const ORDER[ORDERS] = {"", " by c", " by lowest c then a", " by a then lowest c"};
  static const char *const PURSE[PURSES] = {"", " of 50", " of cost"};
  buffer_format(out, "prize \"P%d\"", number);
  if (QUOTA[prize->quota][0]) buffer_format(out, "%s %d", QUOTA[prize->quota][0], prize->n);
  buffer_format(out, "%s%s%s%s", QUOTA[prize->quota][1], CONDITION[prize->condition],
                prize->per_track ? " per track" : "", ORDER[prize->order]);
  for (int i = 0; i < prize->amount_count; i++)
    buffer_format(out, "%s %d%s", i == 0 ? " pays" : ",", prize->amounts[i],
                  prize->purse == OF_PURSE ? "%" : "");
  buffer_format(out, "%s\n", prize->amount_count > 0 ? PURSE[prize->purse] : "");
}

static void draw_rules(Trial *trial) {
  Chance *chance = &trial->chance;
  Buffer *out = &trial->papers.rules;
  trial->excludes = one_in(chance, 4);
  trial->one_each = one_in(chance, 2);
  trial->prize_count = 1 + (int)below(chance, MOST_PRIZES);
  buffer_add_string(
      out, "contest heat\nentry name\nrank by a\nthen lowest b\n"
           "show paid() as \"paid\", if(won(), 1, 0) as \"any\", if(won(\"P0\"), 1, 0) as \"first\"\n");
  if (trial->excludes) buffer_add_string(out, "exclude if cost = 3\n");
  if (trial->one_each) buffer_add_string(out, "one prize each\n");
  for (int i = 0; i < trial->prize_count; i++) {
    trial->prizes[i] = draw_prize(chance, i == 0);
    print_prize(out, &trial->prizes[i], i);
  }
}

/* ---- The naive prizes ---- */

static bool is_placed(const Trial *trial, const Entry *entry) {
  return entry->a != BLANK && !(trial->excludes && entry->cost == 3);
}

static int compare_entries(Order order, const Entry *x, const Entry *y) {
  int a = compare_marks(x->a, y->a, false);
  int c = compare_marks(x->c, y->c, order != BY_C);
  switch (order) {
  case STANDINGS: return a != 0 ? a : compare_marks(x->b, y->b, true);
  case BY_C_THEN_A: return c != 0 ? c : a;
  case BY_A_THEN_C: return a != 0 ? a : c;
  default: return c;
  }
}

static bool is_behind_another(const Trial *trial, const Entry *entry) {
  for (const Entry *other = trial->entries; other < trial->entries + trial->entry_count; other++)
    if (other->heat == entry->heat && is_placed(trial, other) && compare_entries(STANDINGS, other, entry) < 0)
      return true;
  return false;
}

static bool is_admitted(const Trial *trial, const Prize *prize, const Entry *entry) {
  if (!is_placed(trial, entry)) return false;
  switch (prize->condition) {
  case COSTLY: return entry->cost > 1;
  case NO_PRIZE: return entry->prizes == 0;
  case WON_FIRST: return entry->prizes & 1;
  case PAID_LITTLE: return entry->paid < 10L * PARTS;
  case NOT_LEADING: return is_behind_another(trial, entry);
  default: return true;
  }
}

static bool can_win(const Trial *trial, const Prize *prize, const Entry *entry) {
  return is_admitted(trial, prize, entry) && !(trial->one_each && entry->prizes != 0) &&
         !(prize->per_track && entry->track == BLANK) &&
         !((prize->order == BY_C || prize->order == BY_C_THEN_A) && entry->c == BLANK);
}

static bool is_in_group(const Prize *prize, const Entry *entry, const Entry *other) {
  return other->heat == entry->heat && (!prize->per_track || other->track == entry->track);
}

typedef struct {
  int ahead, level; /* The entry is level with itself. */
} Standing;

static Standing stand_among(const Trial *trial, const Prize *prize, const Entry *entry, const bool *rivals) {
  Standing standing = {0};
  for (int i = 0; i < trial->entry_count; i++) {
    if (!rivals[i] || !is_in_group(prize, entry, &trial->entries[i])) continue;
    int order = compare_entries(prize->order, &trial->entries[i], entry);
    standing.ahead += order < 0;
    standing.level += order == 0;
  }
  return standing;
}

/* Spends the budget on each set of level rivals in turn, down to the entry's own. */
static bool is_funded(Trial *trial, const Prize *prize, const Entry *entry, const bool *rivals) {
  int own = stand_among(trial, prize, entry, rivals).ahead;
  int left = prize->n;
  bool has_skipped = false;
  for (int ahead = 0;; ahead++) {
    int all = 0;
    int fitting = 0;
    bool some_fit = false;
    for (int i = 0; i < trial->entry_count; i++) {
      const Entry *other = &trial->entries[i];
      if (!rivals[i] || !is_in_group(prize, entry, other) ||
          stand_among(trial, prize, other, rivals).ahead != ahead)
        continue;
      all += other->cost;
      fitting += other->cost <= left ? other->cost : 0;
      some_fit |= other->cost <= left;
    }
    int asked = prize->quota == SKIPPING ? fitting : all;
    if (asked > left) {
      trial->is_refused |= some_fit;
      return false;
    }
    has_skipped |= asked < all;
    if (ahead == own) {
      trial->skipped += has_skipped && entry->cost <= left;
      return entry->cost <= left;
    }
    left -= asked;
  }
}

static bool wins(Trial *trial, const Prize *prize, const Entry *entry, const bool *rivals) {
  Standing standing = stand_among(trial, prize, entry, rivals);
  int field = 0;
  for (const Entry *other = trial->entries; other < trial->entries + trial->entry_count; other++)
    field += is_in_group(prize, entry, other) && is_admitted(trial, prize, other);
  if (prize->quota == EXACTLY)
    trial->is_refused |= standing.ahead < prize->n && standing.ahead + standing.level > prize->n;
  switch (prize->quota) {
  case ALL: return true;
  case PERCENT: return standing.ahead * 100 < field * prize->n;
  case SPENDING:
  case SKIPPING: return is_funded(trial, prize, entry, rivals);
  default: return standing.ahead < prize->n;
  }
}

static void pay(Trial *trial, const Prize *prize, Entry *entry, const bool *winners) {
  Standing standing = stand_among(trial, prize, entry, winners);
  long pool = 0;
  for (int i = standing.ahead; i < standing.ahead + standing.level && i < prize->amount_count; i++)
    pool += (long)prize->amounts[i] * PARTS;
  if (prize->amount_count == 1 && (prize->quota == ALL || prize->quota >= SPENDING))
    pool = (long)prize->amounts[0] * PARTS * standing.level;
  if (prize->purse == OF_PURSE) pool = pool * 50 / 100;
  if (prize->purse == OF_COST) pool *= entry->cost;
  entry->paid += standing.level > 1 ? pool / standing.level : pool;
  entry->is_paid = true;
  trial->shares += standing.level > 1 && pool > 0;
}

static void give_prize(Trial *trial, int number) {
  const Prize *prize = &trial->prizes[number];
  bool rivals[MOST_ENTRIES] = {0};
  bool winners[MOST_ENTRIES] = {0};
  for (int i = 0; i < trial->entry_count; i++) {
    rivals[i] = can_win(trial, prize, &trial->entries[i]);
    trial->passed_over += trial->one_each && trial->entries[i].prizes != 0;
  }
  for (int i = 0; i < trial->entry_count; i++)
    winners[i] = rivals[i] && wins(trial, prize, &trial->entries[i], rivals);
  trial->refusals[prize->quota] += trial->is_refused;
  for (int i = 0; i < trial->entry_count && !trial->is_refused; i++) {
    if (!winners[i]) continue;
    trial->wins[prize->quota]++;
    trial->entries[i].prizes |= 1U << number;
    if (prize->amount_count > 0) pay(trial, prize, &trial->entries[i], winners);
  }
}

static void print_entry(Trial *trial, int index) {
  const Entry *entry = &trial->entries[index];
  Buffer *out = &trial->papers.expected;
  const char *separator = "";
  buffer_format(out, "%c,", 'A' + index);
  for (int i = 0; i < trial->prize_count; i++) {
    if (!(entry->prizes >> i & 1)) continue;
    buffer_format(out, "%sP%d", separator, i);
    if (trial->prizes[i].per_track) buffer_format(out, ": %d", entry->track);
    separator = "; ";
  }
  buffer_format(out, ",%d,%u,", entry->prizes != 0, entry->prizes & 1);
  if (entry->is_paid) {
    print_fraction(out, entry->paid, PARTS);
    print_fraction(out, entry->paid, PARTS);
  }
  buffer_add_string(out, entry->is_paid ? "\n" : ",,\n");
}

static void prizes_are_those_of_a_naive_evaluation(void **state) {
  (void)state;
  static const char *const LABELS[] = {"name", "prize", "any", "first", "amount", "paid", NULL};
  Trial trial = {.chance = {SEED}};
  for (size_t i = 0; i < TRIALS; i++) {
    papers_clear(&trial.papers);
    trial.is_refused = false;
    draw_sheet(&trial);
    draw_rules(&trial);
    for (int prize = 0; prize < trial.prize_count && !trial.is_refused; prize++) give_prize(&trial, prize);
    for (int entry = 0; entry < trial.entry_count; entry++) print_entry(&trial, entry);
    expect_outcome(&trial.papers, trial.is_refused ? PODIUM_TIE_REFUSED : PODIUM_OK, LABELS);
    trial.ranked += !trial.is_refused;
  }
  EXPECT_AT_LEAST(trial.ranked, TRIALS * 3 / 4);
  for (int quota = 0; quota < QUOTAS; quota++) EXPECT_AT_LEAST(trial.wins[quota], 500);
  for (int quota = EXACTLY; quota < QUOTAS; quota++) EXPECT_AT_LEAST(trial.refusals[quota], 20);
  EXPECT_AT_LEAST(trial.shares, 500);
  EXPECT_AT_LEAST(trial.passed_over, 500);
  EXPECT_AT_LEAST(trial.skipped, 100);
  papers_free(&trial.papers);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(prizes_are_those_of_a_naive_evaluation)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
