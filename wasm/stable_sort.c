/* Takes the place of musl's qsort, which is slow and shuffles equal items. glibc's keeps them in order, and
 * the results here must be the same as there. */
#include <stdlib.h>
#include <string.h>

typedef int Compare(const void *, const void *);

/* `spare` has room for half of the items. */
static void merge_sort(char *items, size_t count, size_t size, Compare *compare, char *spare) {
  if (count < 2) return;
  size_t left_bytes = count / 2 * size;
  char *right = items + left_bytes;
  const char *end = items + count * size;
  merge_sort(items, count / 2, size, compare, spare);
  merge_sort(right, count - count / 2, size, compare, spare);
  memcpy(spare, items, left_bytes);
  for (char *left = spare; left < spare + left_bytes; items += size) {
    char **first = right < end && compare(left, right) > 0 ? &right : &left;
    memcpy(items, *first, size);
    *first += size;
  }
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): the C library's names are reserved. */
void qsort(void *items, size_t count, size_t size, Compare *compare) {
  if (count < 2) return;
  char *spare = malloc(count / 2 * size);
  if (!spare) abort();
  merge_sort(items, count, size, compare, spare);
  free(spare);
}
