/* _core.Tally. A tally serves one thread at a time, so a call marks it busy while it has let go of the GIL.
 */
#include "extension.h"

typedef struct {
  PyObject base;
  podium_tally *tally;
  podium_error *error;
  PyObject *rules, *open_table;
  PyObject *kept; /* A list of the contents that the library may still read. */
  bool is_busy;
  PyThreadState *thread; /* Of the call that is under way. */
} Tally;

/* Each call of the library stands between `claim` and `conclude`, and a long one between the other two too.
 */
static bool claim(Tally *self) {
  if (self->is_busy) {
    PyErr_SetString(PyExc_RuntimeError, "this tally is at work on another thread; give each its own");
    return false;
  }
  self->is_busy = true;
  return true;
}

static void release_gil(Tally *self) { self->thread = PyEval_SaveThread(); }
static void take_gil(const Tally *self) { PyEval_RestoreThread(self->thread); }

/* An exception of Python's own comes first, as the library's failure only follows from it. */
static bool conclude(Tally *self, bool ok) {
  if (!ok && !PyErr_Occurred()) error_raise(self->error);
  self->is_busy = false;
  return !PyErr_Occurred();
}

static PyObject *none_if(bool ok) { return ok ? Py_NewRef(Py_None) : NULL; }

static podium_input *kept_input(Tally *self, PyObject *named_content) {
  const char *name = NULL;
  PyObject *content = NULL;
  bool ok = PyArg_Parse(named_content, "(yO)", &name, &content) && PyList_Append(self->kept, content) == 0;
  return ok ? input_from_python(name, content) : NULL;
}

/* The library asks on the thread that called it, where an exception waits for `conclude`. */
static bool open_table(void *context, const char *name, const char *file, podium_input **input) {
  Tally *self = context;
  take_gil(self);
  PyObject *answer = PyErr_Occurred() ? NULL : PyObject_CallFunction(self->open_table, "ss", name, file);
  *input = answer ? kept_input(self, answer) : NULL;
  Py_XDECREF(answer);
  release_gil(self);
  return *input != NULL;
}

static PyObject *tally_new(PyTypeObject *type, PyObject *arguments, PyObject *Py_UNUSED(keywords)) {
  Rules *rules = NULL;
  PyObject *callback = NULL;
  if (!PyArg_ParseTuple(arguments, "O!O", rules_type, &rules, &callback)) return NULL;
  Tally *self = (Tally *)PyType_GenericAlloc(type, 0);
  if (!self) return NULL;
  self->rules = Py_NewRef(&rules->base);
  self->open_table = Py_NewRef(callback);
  self->kept = PyList_New(0);
  self->error = podium_error_new();
  self->tally = podium_tally_new(rules->rules, self->error);
  if (self->tally) podium_tally_on_table(self->tally, open_table, self);
  if (!conclude(self, self->tally && self->kept)) Py_CLEAR(self);
  return (PyObject *)self;
}

static void tally_free(Tally *self) {
  release_gil(self);
  podium_tally_free(self->tally);
  take_gil(self);
  podium_error_free(self->error);
  Py_XDECREF(self->kept);
  Py_XDECREF(self->open_table);
  Py_XDECREF(self->rules);
  object_free(&self->base);
}

static PyObject *tally_set(PyObject *object, PyObject *arguments) {
  Tally *self = (Tally *)object;
  const char *option = NULL;
  const char *value = NULL;
  if (!PyArg_ParseTuple(arguments, "ss", &option, &value) || !claim(self)) return NULL;
  return none_if(conclude(self, podium_tally_set(self->tally, option, value, self->error)));
}

static PyObject *tally_since(PyObject *object, PyObject *arguments) {
  Tally *self = (Tally *)object;
  if (!claim(self)) return NULL;
  podium_input *input = kept_input(self, arguments);
  return none_if(conclude(self, input && podium_tally_since(self->tally, input, self->error)));
}

static podium_input *claim_for_input(Tally *self, PyObject *arguments) {
  const char *name = NULL;
  PyObject *content = NULL;
  if (!PyArg_ParseTuple(arguments, "yO", &name, &content) || !claim(self)) return NULL;
  podium_input *input = input_from_python(name, content);
  if (!input) (void)conclude(self, false);
  return input;
}

static PyObject *tally_read(PyObject *object, PyObject *arguments) {
  Tally *self = (Tally *)object;
  podium_input *input = claim_for_input(self, arguments);
  if (!input) return NULL;
  release_gil(self);
  bool ok = podium_tally_read(self->tally, input, self->error);
  take_gil(self);
  return none_if(conclude(self, ok));
}

static PyObject *rank_with(Tally *self, podium_standings *rank(podium_tally *, podium_error *)) {
  if (!claim(self)) return NULL;
  release_gil(self);
  podium_standings *standings = rank(self->tally, self->error);
  take_gil(self);
  if (conclude(self, standings)) return standings_to_python(standings, self->rules);
  podium_standings_free(standings);
  return NULL;
}

static PyObject *tally_finish(PyObject *object, PyObject *Py_UNUSED(nothing)) {
  return rank_with((Tally *)object, podium_tally_finish);
}

static PyObject *tally_cancel(PyObject *object, PyObject *Py_UNUSED(nothing)) {
  podium_tally_cancel(((Tally *)object)->tally);
  return Py_NewRef(Py_None);
}

static PyMethodDef methods[] = {
    {"set", tally_set, METH_VARARGS, NULL},      {"since", tally_since, METH_VARARGS, NULL},
    {"read", tally_read, METH_VARARGS, NULL},    {"finish", tally_finish, METH_NOARGS, NULL},
    {"cancel", tally_cancel, METH_NOARGS, NULL}, {0},
};

static PyType_Slot slots[] = {
    {Py_tp_new, tally_new}, {Py_tp_dealloc, tally_free}, {Py_tp_methods, methods}, {0}};

PyType_Spec tally_spec = {"podium._core.Tally", sizeof(Tally), 0, Py_TPFLAGS_DEFAULT, slots};
