/* What the library writes, as one bytes object. */
#include "extension.h"

bool gathered_add(void *context, const char *bytes, size_t size) {
  Gathered *gathered = context;
  if (size == 0) return true;
  if (size > gathered->capacity - gathered->size) {
    size_t capacity = 2 * gathered->capacity + size;
    char *grown = capacity <= PY_SSIZE_T_MAX ? realloc(gathered->bytes, capacity) : NULL;
    if (!grown) return false;
    gathered->bytes = grown;
    gathered->capacity = capacity;
  }
  memcpy(gathered->bytes + gathered->size, bytes, size);
  gathered->size += size;
  return true;
}

PyObject *gathered_finish(Gathered *gathered, bool ok, const podium_error *error) {
  PyObject *result =
      ok ? PyBytes_FromStringAndSize(gathered->bytes, (Py_ssize_t)gathered->size) : error_raise(error);
  free(gathered->bytes);
  return result;
}
