/* podium._core gives podium.h's objects to Python, and decides nothing. podium/_core.pyi describes it.
 *
 * The GIL is released around every call of the library that can take long, and around every call that may
 * release an Arrow stream, whose producer can be waiting for the GIL on another thread. */
#ifndef PODIUM_PYTHON_EXTENSION_H
#define PODIUM_PYTHON_EXTENSION_H

#define Py_LIMITED_API 0x030B0000
#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <podium.h>
#include <stdlib.h>
#include <string.h>

extern PyType_Spec rules_spec, tally_spec, standings_spec;
extern PyTypeObject *rules_type, *tally_type, *standings_type;

/* The last step of each type's destructor. */
void object_free(PyObject *self);

/* ---- errors.c ---- */

/* Bytes that are not UTF-8, as a file's name may have, are kept as os.fsdecode keeps them. */
PyObject *text_new(const char *text);

/* Appends a new reference, and gives it up. False where `item` is NULL. */
bool list_take(PyObject *list, PyObject *item);

/* A podium.Diagnostic. */
PyObject *diagnostic_to_python(const podium_diagnostic *diagnostic);

/* Raises the podium.Error for the latest failure, and returns NULL. An exception that has been raised already
 * stays, as the failure only follows from it. */
PyObject *error_raise(const podium_error *error);

/* ---- gathered.c ---- */

/* What the library writes, until it becomes a bytes object. Start it zeroed. */
typedef struct {
  char *bytes;
  size_t size, capacity;
} Gathered;

/* A podium_write_fn. It needs no GIL. */
bool gathered_add(void *gathered, const char *bytes, size_t size);

/* Gives the bytes if all went well, and else raises the error. Either way it frees them. */
PyObject *gathered_finish(Gathered *gathered, bool ok, const podium_error *error);

/* ---- inputs.c ---- */

/* Makes an input of a `Content`, which must last until that has been read. NULL with an exception. */
podium_input *input_from_python(const char *name, PyObject *content);

/* ---- arrow.c ---- */

/* Moves the stream out of the capsule. */
podium_input *input_from_capsule(const char *name, PyObject *capsule);

PyObject *standings_to_capsule(const podium_standings *standings, bool with_why);

/* ---- rules.c ---- */

typedef struct {
  PyObject base;
  podium_rules *rules;
} Rules;

/* ---- standings.c ---- */

/* Takes the standings, and keeps their rules alive. */
PyObject *standings_to_python(podium_standings *standings, PyObject *rules);

#endif
