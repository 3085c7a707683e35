/* One exact number, or a blank.
 *
 * A number is a fraction of two 64-bit integers, not always in lowest terms, until it outgrows them. It then
 * points to a rational of GMP's limbs in an arena, and lives as long as that arena. Only this folder looks
 * inside. A call that runs out of memory gives a blank, and the arena or the buffer says so.
 *
 * A sum of many fractions, and whatever is worked out from one, may be held as bounds (bounded/bounded.h).
 * That changes only how long the calls here take.
 *
 * A root, a logarithm and whatever is worked out from one is inexact. Arithmetic goes by its first 60 digits.
 * To everything else it is those rounded to 30 digits and at most 40 decimals, so that errors in the last
 * digits never part two values. */
#ifndef PODIUM_NUMBER_NUMBER_H
#define PODIUM_NUMBER_NUMBER_H

#include "base/arena.h"
#include "base/buffer.h"

#include <float.h>

enum { COMPUTED_DIGITS_LIMIT = 100000, LONG_FRACTION_DIGITS = 1000, LARGEST_SCALE = 18 };

typedef struct BigNumber BigNumber;
typedef struct Bounded Bounded;

/* A zeroed Number is blank. */
typedef struct {
  union {
    int64_t numerator; /* Never INT64_MIN. */
    const BigNumber *big;
    Bounded *bounded;
  };
  int64_t denominator; /* 0 for a blank, negative where `big` or `bounded` holds the value. */
} Number;

extern const int64_t POWERS_OF_TEN[LARGEST_SCALE + 1];

static inline Number number_blank(void) { return (Number){.denominator = 0}; }
static inline bool number_is_blank(Number number) { return number.denominator == 0; }
static inline Number number_whole(int64_t value) { return (Number){.numerator = value, .denominator = 1}; }

/* value / 10^scale, for a scale up to LARGEST_SCALE. */
static inline Number number_decimal(int64_t value, int scale) {
  return (Number){.numerator = value, .denominator = POWERS_OF_TEN[scale]};
}

/* digits × 10^exponent. `digits` holds ASCII digits alone, and the caller has bounded both. */
Number number_from_digits(Arena *arena, Text digits, int exponent, bool negative);

/* The bytes as one unsigned big-endian integer. */
Number number_from_bytes(Arena *arena, const uint8_t *bytes, size_t size);

/* The same number, no longer tied to the arena that it came from. */
Number number_keep(Arena *arena, Number number);

/* Appends bytes that are the same only for equal numbers, though equal numbers may differ in them. */
void number_add_spelling(Buffer *out, Number number);

typedef enum {
  NUMBER_OK,
  NUMBER_DIVIDED_BY_ZERO,
  NUMBER_OUT_OF_RANGE, /* Such as a negative root, or a number of places that is not whole. */
  NUMBER_TOO_LONG,     /* Past COMPUTED_DIGITS_LIMIT. */
} NumberFault;

/* `operation` is one of + - * / ^. The result is blank where an operand is, and after a fault. */
NumberFault number_apply(Arena *arena, char operation, Number a, Number b, Number *result);

/* The same, for a caller to whom a blank says enough. It can keep a running sum of any number of terms. */
Number number_work(Arena *arena, Number a, char operation, Number b);

/* As number_work would add them, in time that grows only with their count. */
Number number_sum(Arena *arena, const Number *values, size_t count);

typedef enum { TAKE_ROOT, TAKE_LOGARITHM, TAKE_EXPONENTIAL } RealFunction;

/* The number is not blank. */
NumberFault number_take(Arena *arena, RealFunction function, Number number, Number *result);

/* Frees what number_take and ^ have stored up on this thread. Call it after a run of them. */
void number_forget_constants(void);

Number number_abs(Arena *arena, Number number);

typedef enum { ROUND_HALF_AWAY, ROUND_DOWN, ROUND_UP } Rounding;

/* `places` may be negative. */
NumberFault number_round(Arena *arena, Number number, int64_t places, Rounding rounding, Number *result);

/* The square root of a number that is not negative, correctly rounded to `places`, halves up. */
Number number_root(Arena *arena, Number number, int places);

/* Neither may be blank. Negative, 0 or positive. */
int number_compare(Number a, Number b);
int number_sign(Number number);

/* False unless it is whole. One that is too large for 64 bits gives the nearest that is not. */
bool number_to_whole(Number number, int64_t *whole);

/* For drawing, for spreadsheets and for judges' offsets: nothing may be compared through it. */
double number_approximate(Number number);

_Static_assert(LDBL_MANT_DIG >= 64, "a long double holds any 64-bit integer, as on x86, arm64 and wasm32");

/* The same, more closely and quickly. False for a blank, and for one that has outgrown 64 bits. */
static inline bool number_divide_out(Number number, long double *quotient) {
  if (number.denominator > 0) *quotient = (long double)number.numerator / (long double)number.denominator;
  return number.denominator > 0;
}

/* Its lowest terms. Both are 0 for a blank, and for one that has outgrown 64 bits. */
void number_to_fraction(Number number, int64_t *numerator, int64_t *denominator);

/* A code of NUMBER_CODE_BITS bits that never falls as the number rises, and is the same for equal numbers. */
enum { NUMBER_CODE_BITS = 46 };
uint64_t number_code(Number number);

/* ---- Printing. A blank prints nothing. ---- */

bool number_decimals_end(Number number);

/* In full where its decimals end, and otherwise rounded to `places`. */
void number_print(Buffer *out, Number number, int places);

/* Whether either of its lowest terms has more than LONG_FRACTION_DIGITS. */
bool number_is_long(Number number);

/* Whole, or a fraction in lowest terms: "269/3". For a long one, that may take much time. */
void number_print_exact(Buffer *out, Number number);

/* Seconds as "0:59.8", "1:02.35" or "2:03:59"; `places` as for number_print. */
void number_print_time(Buffer *out, Number number, int places);

/* A whole number that is not negative, with zeros in front up to `digits`. */
void number_print_hex(Buffer *out, Number number, size_t digits);

#endif
