/* Newton's method. Each step solves its equations by conjugate gradients, which needs only passes over the
 * meetings, and no table of all pairs. */
#include "functions/across/strengths.h"

#include <math.h>

enum { MOST_STEPS = 200, MOST_PASSES = 5000 };
static const double CLOSE_ENOUGH = 1e-12;
static const double RESIDUAL_LEFT = 1e-6; /* Of a step's equations, in squares. */

typedef struct {
  const Meeting *meetings;
  size_t count, size;
  double *curvature;   /* For each meeting. */
  long double *slopes; /* The rest are for each entry. These add up many terms that nearly cancel. */
  double *diagonal, *residual, *direction, *product, *step;
} Solver;

static void measure(Solver *solver, const double *strengths) {
  for (size_t i = 0; i < solver->size; i++) {
    solver->slopes[i] = -strengths[i];
    solver->diagonal[i] = 1;
  }
  for (size_t m = 0; m < solver->count; m++) {
    const Meeting *meeting = &solver->meetings[m];
    double a_wins = 1 / (1 + exp(strengths[meeting->b] - strengths[meeting->a]));
    double surprise = meeting->a_won * (1 - a_wins) - meeting->b_won * a_wins;
    solver->curvature[m] = (meeting->a_won + meeting->b_won) * a_wins * (1 - a_wins);
    solver->slopes[meeting->a] += surprise;
    solver->slopes[meeting->b] -= surprise;
    solver->diagonal[meeting->a] += solver->curvature[m];
    solver->diagonal[meeting->b] += solver->curvature[m];
  }
}

/* Sets `product` to the curvature times `direction`, and returns how much the two have in common. */
static double multiply(Solver *solver) {
  memcpy(solver->product, solver->direction, solver->size * sizeof(double));
  for (size_t m = 0; m < solver->count; m++) {
    const Meeting *meeting = &solver->meetings[m];
    double pull = solver->curvature[m] * (solver->direction[meeting->a] - solver->direction[meeting->b]);
    solver->product[meeting->a] += pull;
    solver->product[meeting->b] -= pull;
  }
  double shared = 0;
  for (size_t i = 0; i < solver->size; i++) shared += solver->direction[i] * solver->product[i];
  return shared;
}

static double residual_size(const Solver *solver) {
  double size = 0;
  for (size_t i = 0; i < solver->size; i++)
    size += solver->residual[i] * solver->residual[i] / solver->diagonal[i];
  return size;
}

static void find_step(Solver *solver) {
  for (size_t i = 0; i < solver->size; i++) {
    solver->step[i] = 0;
    solver->residual[i] = (double)solver->slopes[i];
    solver->direction[i] = solver->residual[i] / solver->diagonal[i];
  }
  double size = residual_size(solver);
  double goal = size * RESIDUAL_LEFT;
  for (int pass = 0; pass < MOST_PASSES && size > goal; pass++) {
    double length = size / multiply(solver);
    for (size_t i = 0; i < solver->size; i++) {
      solver->step[i] += length * solver->direction[i];
      solver->residual[i] -= length * solver->product[i];
    }
    double next = residual_size(solver);
    for (size_t i = 0; i < solver->size; i++)
      solver->direction[i] = solver->residual[i] / solver->diagonal[i] + next / size * solver->direction[i];
    size = next;
  }
}

/* A step that moves two opponents far apart is shortened, so that it cannot overshoot. Returns its size. */
static double take_step(const Solver *solver, double *strengths) {
  double widest = 0;
  double largest = 0;
  for (size_t m = 0; m < solver->count; m++)
    widest = fmax(widest, fabs(solver->step[solver->meetings[m].a] - solver->step[solver->meetings[m].b]));
  double share = widest > 0 ? log1p(widest) / widest : 1;
  for (size_t i = 0; i < solver->size; i++) {
    strengths[i] += share * solver->step[i];
    largest = fmax(largest, fabs(solver->step[i]));
  }
  return largest;
}

bool strengths_solve(const Meeting *meetings, size_t count, double *strengths, size_t entry_count) {
  Arena arena = {0};
  Solver solver = {meetings, count, entry_count, arena_array(&arena, count, sizeof(double)),
                   .slopes = arena_array(&arena, entry_count, sizeof(long double))};
  double **vectors[] = {&solver.diagonal, &solver.residual, &solver.direction, &solver.product, &solver.step};
  for (size_t i = 0; i < COUNT_OF(vectors); i++)
    *vectors[i] = arena_array(&arena, entry_count, sizeof(double));
  bool ok = !arena.failed;
  for (int step = 0; ok && step < MOST_STEPS; step++) {
    measure(&solver, strengths);
    find_step(&solver);
    if (take_step(&solver, strengths) < CLOSE_ENOUGH) break;
  }
  arena_free(&arena);
  return ok;
}
