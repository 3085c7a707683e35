#include "number/bounded/node.h"

/* Within these, work on a node neither overflows the stack nor multiplies its digits many times over. */
enum { MOST_HEIGHT = 200, MOST_DEGREE = 64, MOST_OPERAND_BITS = 100000 };

/* Counts of bits stop here, where two can still be added. */
static const uint64_t ENDLESS_BITS = UINT64_MAX / 256;

void *scratch_resize(void *block, size_t old_size, size_t size) {
  void *(*allocate)(size_t) = NULL;
  void *(*resize)(void *, size_t, size_t) = NULL;
  mp_get_memory_functions(&allocate, &resize, NULL);
  return block ? resize(block, old_size, size) : allocate(size);
}

void scratch_free(void *block, size_t size) {
  void (*release)(void *, size_t) = NULL;
  mp_get_memory_functions(NULL, NULL, &release);
  if (block) release(block, size);
}

Number bounded_hold(Number number) {
  if (number_is_bounded(number)) number.bounded->holders++;
  return number;
}

static void free_finer(FinerInterval *finer) {
  for (FinerInterval *next = NULL; finer; finer = next) {
    next = finer->next;
    interval_clear(&finer->bounds);
    scratch_free(finer, sizeof *finer);
  }
}

static void release_node(void *held) {
  Bounded *node = held;
  if (--node->holders > 0) return;
  for (size_t i = 0; i < node->operand_count; i++) bounded_release(node->operands[i]);
  free_finer(node->finer);
  free_finer(node->inverses);
  if (node->exact) mpq_clear(node->exact);
  scratch_free(node->exact, sizeof(mpq_t));
  scratch_free(node->residues, PRIMES * sizeof(Residue));
  memory_free(node->terms);
  memory_free(node);
}

void bounded_release(Number number) {
  if (number_is_bounded(number)) release_node(number.bounded);
}

Number bounded_hand_over(Arena *arena, Number number) {
  arena->failed |= number_is_blank(number);
  return !number_is_bounded(number) || arena_defer(arena, release_node, number.bounded) ? number
                                                                                        : number_blank();
}

uint64_t operand_bits(Number number) {
  if (number_is_bounded(number)) return number.bounded->bits;
  if (!number_is_big(number))
    return (uint64_t)bits_for(magnitude(number.numerator) | (uint64_t)number.denominator);
  BigView view;
  return big_bits(big_view(&view, number));
}

static Number number_of(Bounded *node) { return (Number){.bounded = node, .denominator = BOUNDED_FORM}; }

static Bounded *new_node(char operation, const Number *operands, size_t count) {
  Bounded *node = memory_array(1, sizeof *node + count * sizeof *operands);
  if (!node) return NULL;
  *node = (Bounded){.operation = operation, .holders = 1, .operand_count = count};
  for (size_t i = 0; i < count; i++) node->operands[i] = bounded_hold(operands[i]);
  return node;
}

Number bounded_of_terms(TermList *terms) {
  Bounded *node = new_node(OF_TERMS, NULL, 0);
  if (!node) return number_blank();
  node->terms = terms;
  node->degree = 1;
  node->bits = term_list_bits(terms);
  for (int prime = 0; prime < PRIMES; prime++) node->least_powers[prime] = -terms->most_powers[prime];
  interval_start(node);
  return number_of(node);
}

Number bounded_of_rational(mpq_srcptr rational) {
  Number small;
  if (big_fits(rational, &small)) return small;
  Bounded *node = new_node(OF_RATIONAL, NULL, 0);
  if (!node) return number_blank();
  mpq_ptr exact = scratch_resize(NULL, 0, sizeof(mpq_t));
  mpq_init(exact);
  mpq_set(exact, rational);
  node->exact = exact;
  node->bits = big_bits(rational);
  for (int prime = 0; prime < PRIMES; prime++) node->least_powers[prime] = power_in(number_of(node), prime);
  interval_start(node);
  return number_of(node);
}

static int64_t least_power(Number operand, int prime) {
  if (number_is_bounded(operand)) return operand.bounded->least_powers[prime];
  return operand.numerator == 0 ? 0 : power_in(operand, prime);
}

static Number combine(char operation, const Number *operands, size_t count) {
  Bounded *node = new_node(operation, operands, count);
  if (!node) return number_blank();
  bool multiplies = operation == '*' || operation == '/';
  for (size_t i = 0; i < count; i++) {
    node->bits = uint64_min(node->bits + operand_bits(operands[i]) + 1, ENDLESS_BITS);
    for (int prime = 0; prime < PRIMES; prime++) {
      int64_t *least = &node->least_powers[prime];
      int64_t power =
          operation == '/' && i == 1 ? -power_in(operands[i], prime) : least_power(operands[i], prime);
      *least = multiplies ? *least + power : i == 0 || power < *least ? power : *least;
    }
    if (!number_is_bounded(operands[i])) continue;
    Bounded *operand = operands[i].bounded;
    operand->uses++;
    if (operand->height >= node->height) node->height = operand->height + 1;
    node->degree =
        multiplies ? node->degree + operand->degree : (uint32_t)size_max(node->degree, operand->degree);
  }
  interval_start(node);
  return number_of(node);
}

Number bounded_sum(const Number *parts, size_t count) {
  return count == 1 && !operand_is_plain(parts[0]) ? bounded_hold(parts[0]) : combine(OF_PARTS, parts, count);
}

static bool is_plain_zero(Number number) { return !number_is_big(number) && number.numerator == 0; }

static Number as_operand(Number number, bool is_divisor) {
  BigView view;
  bool stays = number_is_bounded(number) ? !is_divisor || interval_sign(&number.bounded->first.bounds) != 0
                                         : !number_is_big(number);
  return stays ? bounded_hold(number) : bounded_of_rational(big_view(&view, number));
}

static uint32_t height_of(Number number) { return number_is_bounded(number) ? number.bounded->height : 0; }

/* A running sum would grow higher with every term. So once it is long, its last terms are added to each other
 * first, as a binary counter carries, and it grows by the logarithm of their count. */
static Number add_in_balance(Number sum, Number term) {
  enum { LONG_CHAIN = 32 };
  if (height_of(sum) < LONG_CHAIN || sum.bounded->operation != '+' ||
      height_of(sum.bounded->operands[1]) > height_of(term))
    return combine('+', (Number[]){sum, term}, 2);
  Number carried = combine('+', (Number[]){sum.bounded->operands[1], term}, 2);
  Number result = number_is_blank(carried) ? carried : add_in_balance(sum.bounded->operands[0], carried);
  bounded_release(carried);
  return result;
}

Number bounded_apply(char operation, Number a, Number b) {
  if ((operation == '-' || operation == '/') && number_is_bounded(a) && number_is_bounded(b) &&
      bounded_compare(a, b) == 0)
    return number_whole(operation == '/');
  if ((operation == '*' || operation == '/') && (is_plain_zero(a) || is_plain_zero(b)))
    return number_whole(0);
  Number operands[] = {as_operand(a, false), as_operand(b, operation == '/')};
  Number result = number_is_blank(operands[0]) || number_is_blank(operands[1]) ? number_blank()
                  : operation == '+' ? add_in_balance(operands[0], operands[1])
                                     : combine(operation, operands, 2);
  bounded_release(operands[0]);
  bounded_release(operands[1]);
  return result;
}

bool bounded_is_unwieldy(Number number) {
  if (!number_is_bounded(number)) return false;
  const Bounded *node = number.bounded;
  for (size_t i = 0; node->operation != OF_PARTS && i < node->operand_count; i++)
    if (operand_is_plain(node->operands[i]) && operand_bits(node->operands[i]) > MOST_OPERAND_BITS)
      return true;
  return node->height > MOST_HEIGHT || node->degree > MOST_DEGREE ||
         magnitude(interval_exponent(&node->first.bounds)) > MOST_OPERAND_BITS;
}

Making bounded_making(Number number) {
  const Bounded *node = number.bounded;
  Making making = {node->terms, node->operation, node->operands, node->operand_count};
  if (node->operation == OF_PARTS) making.operation = '+';
  return making;
}
