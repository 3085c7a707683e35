/* With each q set to its entry's mean of mark − b, what is left is a positive definite system in b alone:
 *
 *   λ b_j + Σ (b_j − mean b of the entry) = Σ (mark − mean mark of the entry), over judge j's marks.
 *
 * Conjugate gradients solve it in doubles, and the residual, worked out in long doubles, is solved for again
 * until the correction is far below the places that are kept. The order of the marks then has no say. */
#include "functions/across/offsets.h"

#include <math.h>

enum { MOST_CORRECTIONS = 8, SNAP_PLACES = 11 };
static const double PROMISED = 1e-9;
static const double SOUGHT = 1e-13;
static const double EACH_SOLVE = 1e-20; /* Of the squared residual. */

/* An entry's marks stand together, so that one pass over them does for a product. */
typedef struct {
  size_t entry_count, judge_count;
  uint32_t *starts; /* Each entry's first mark, and then the end of the last. */
  uint32_t *judge;
  long double *mark;
  double penalty;
  double *share; /* For each entry, 1 / its number of marks. */
  double *load;  /* For each judge, the penalty plus their number of marks. */
  double *diagonal, *residual, *direction, *product, *correction;
  long double *offsets, *exact_residual;
} System;

static long double approximate(Arena *arena, Number number) {
  long double quotient = 0;
  if (number_divide_out(number, &quotient)) return quotient;
  Number whole;
  (void)number_round(arena, number, 0, ROUND_DOWN, &whole);
  Number part =
      number_work(arena, number_work(arena, number, '-', whole), '*', number_whole(POWERS_OF_TEN[9]));
  return number_approximate(whole) + (long double)number_approximate(part) / 1e9L;
}

static void sort_marks(Arena *arena, const Panel *panel, const System *system) {
  uint32_t *starts = system->starts;
  for (size_t i = 0; i < panel->marks.count; i++)
    starts[panel->entry[i] + 2] += !numbers_blank_at(&panel->marks, i);
  for (size_t e = 0; e < system->entry_count; e++) starts[e + 2] += starts[e + 1];
  for (size_t i = 0; i < panel->marks.count; i++) {
    if (numbers_blank_at(&panel->marks, i)) continue;
    uint32_t at = starts[panel->entry[i] + 1]++;
    system->judge[at] = panel->judge[i];
    system->mark[at] = approximate(arena, numbers_get(&panel->marks, i));
  }
}

static bool set_up(Arena *arena, const Panel *panel, System *system) {
  *system = (System){
      .entry_count = panel->entry_count, .judge_count = panel->judge_count, .penalty = system->penalty};
  system->starts = arena_zeroed(arena, panel->entry_count + 2, sizeof(uint32_t));
  system->judge = arena_array(arena, panel->marks.count, sizeof(uint32_t));
  system->mark = arena_array(arena, panel->marks.count, sizeof(long double));
  system->share = arena_array(arena, panel->entry_count, sizeof(double));
  double **for_judges[] = {&system->load,      &system->diagonal, &system->residual,
                           &system->direction, &system->product,  &system->correction};
  for (size_t i = 0; i < COUNT_OF(for_judges); i++)
    *for_judges[i] = arena_zeroed(arena, panel->judge_count, sizeof(double));
  system->offsets = arena_zeroed(arena, panel->judge_count, sizeof(long double));
  system->exact_residual = arena_array(arena, panel->judge_count, sizeof(long double));
  if (arena->failed) return false;
  sort_marks(arena, panel, system);
  for (size_t j = 0; j < system->judge_count; j++) system->load[j] = system->diagonal[j] = system->penalty;
  for (size_t e = 0; e < system->entry_count; e++) {
    system->share[e] = 1.0 / (double)size_max(system->starts[e + 1] - system->starts[e], 1);
    for (size_t i = system->starts[e]; i < system->starts[e + 1]; i++) {
      system->load[system->judge[i]]++;
      system->diagonal[system->judge[i]] += 1 - system->share[e];
    }
  }
  return true;
}

static void multiply(const System *system) {
  const double *restrict x = system->direction;
  double *restrict product = system->product;
  for (size_t j = 0; j < system->judge_count; j++) product[j] = system->load[j] * x[j];
  for (size_t e = 0; e < system->entry_count; e++) {
    const uint32_t *first = system->judge + system->starts[e];
    const uint32_t *end = system->judge + system->starts[e + 1];
    double mean = 0;
    for (const uint32_t *judge = first; judge < end; judge++) mean += x[*judge];
    mean *= system->share[e];
    for (const uint32_t *judge = first; judge < end; judge++) product[*judge] -= mean;
  }
}

static void find_residual(const System *system) {
  for (size_t j = 0; j < system->judge_count; j++)
    system->exact_residual[j] = -system->penalty * system->offsets[j];
  for (size_t e = 0; e < system->entry_count; e++) {
    size_t first = system->starts[e];
    size_t end = system->starts[e + 1];
    long double mean = 0;
    for (size_t i = first; i < end; i++) mean += system->mark[i] - system->offsets[system->judge[i]];
    mean /= (uint32_t)size_max(end - first, 1);
    for (size_t i = first; i < end; i++)
      system->exact_residual[system->judge[i]] += system->mark[i] - system->offsets[system->judge[i]] - mean;
  }
  for (size_t j = 0; j < system->judge_count; j++) system->residual[j] = (double)system->exact_residual[j];
}

static double weighted_square(const System *system) {
  double sum = 0;
  for (size_t j = 0; j < system->judge_count; j++)
    sum += system->residual[j] * system->residual[j] / system->diagonal[j];
  return sum;
}

/* Solves for the residual and adds that to the offsets. Returns the largest change, or infinity where the
 * solve did not end. */
static double correct(const System *system) {
  size_t judges = system->judge_count;
  find_residual(system);
  memset(system->correction, 0, judges * sizeof(double));
  for (size_t j = 0; j < judges; j++) system->direction[j] = system->residual[j] / system->diagonal[j];
  double size = weighted_square(system);
  double goal = fmax(size * EACH_SOLVE, pow(SOUGHT * fmin(system->penalty, 1), 2) * 1e-4);
  for (size_t step = 0; size > goal && step < 10 * judges + 100; step++) {
    multiply(system);
    double curvature = 0;
    for (size_t j = 0; j < judges; j++) curvature += system->direction[j] * system->product[j];
    double length = size / curvature;
    for (size_t j = 0; j < judges; j++) {
      system->correction[j] += length * system->direction[j];
      system->residual[j] -= length * system->product[j];
    }
    double next = weighted_square(system);
    for (size_t j = 0; j < judges; j++)
      system->direction[j] = system->residual[j] / system->diagonal[j] + next / size * system->direction[j];
    size = next;
  }
  double largest = size <= goal && isfinite(size) ? 0 : INFINITY;
  for (size_t j = 0; j < judges; j++) {
    system->offsets[j] += system->correction[j];
    largest = fmax(largest, fabs(system->correction[j]));
  }
  return largest;
}

/* An offset such as 1/128 lies exactly on a half at six places. Snapping it to more places first keeps the
 * last bits of the solve from choosing the side. */
static bool round_offset(long double offset, int64_t *rounded) {
  const int64_t step = POWERS_OF_TEN[SNAP_PLACES - OFFSET_PLACES];
  long double size = fabsl(offset);
  if (!(size < 1e12L)) return false;
  long double whole = floorl(size);
  int64_t part = llroundl((size - whole) * (long double)POWERS_OF_TEN[SNAP_PLACES]);
  *rounded =
      ((int64_t)whole * POWERS_OF_TEN[OFFSET_PLACES] + (part + step / 2) / step) * (offset < 0 ? -1 : 1);
  return true;
}

bool offsets_find(Arena *arena, const Panel *panel, Number penalty, Numbers *offsets, bool *settled) {
  Arena scratch = {0};
  System system = {.penalty = number_approximate(penalty)};
  int64_t *rounded = arena_zeroed(arena, panel->judge_count, sizeof *rounded);
  bool ok = rounded && set_up(&scratch, panel, &system) && !scratch.failed;
  double change = INFINITY;
  for (int round = 0; ok && round < MOST_CORRECTIONS && change > SOUGHT; round++) change = correct(&system);
  *settled = change <= PROMISED;
  for (size_t j = 0; ok && *settled && j < panel->judge_count; j++)
    *settled = round_offset(system.offsets[j], &rounded[j]);
  if (ok) *offsets = numbers_of_scaled(rounded, panel->judge_count, OFFSET_PLACES);
  arena_free(&scratch);
  return ok;
}
