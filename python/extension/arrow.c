/* Arrow streams in the capsules that Python's libraries hand each other. */
#include "extension.h"

struct ArrowSchema;
struct ArrowArray;

/* As Arrow's C stream interface lays it down. */
struct ArrowArrayStream {
  int (*get_schema)(struct ArrowArrayStream *, struct ArrowSchema *out);
  int (*get_next)(struct ArrowArrayStream *, struct ArrowArray *out);
  const char *(*get_last_error)(struct ArrowArrayStream *);
  void (*release)(struct ArrowArrayStream *);
  void *private_data;
};

static const char CAPSULE_NAME[] = "arrow_array_stream";

podium_input *input_from_capsule(const char *name, PyObject *capsule) {
  struct ArrowArrayStream *stream = PyCapsule_GetPointer(capsule, CAPSULE_NAME);
  return stream ? podium_input_new_arrow(name, stream) : NULL;
}

static void capsule_free(PyObject *capsule) {
  struct ArrowArrayStream *stream = PyCapsule_GetPointer(capsule, CAPSULE_NAME);
  if (stream->release) stream->release(stream);
  PyMem_Free(stream);
}

PyObject *standings_to_capsule(const podium_standings *standings, bool with_why) {
  struct ArrowArrayStream *stream = PyMem_Calloc(1, sizeof *stream);
  PyObject *capsule = stream ? PyCapsule_New(stream, CAPSULE_NAME, capsule_free) : NULL;
  if (!capsule) {
    PyMem_Free(stream);
    return PyErr_NoMemory();
  }
  podium_error *error = podium_error_new();
  PyThreadState *thread = PyEval_SaveThread();
  bool ok = podium_standings_arrow(standings, with_why, stream, error);
  PyEval_RestoreThread(thread);
  if (!ok) {
    Py_CLEAR(capsule);
    error_raise(error);
  }
  podium_error_free(error);
  return capsule;
}
