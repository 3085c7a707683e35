/* _core.Tally. A tally serves one thread at a time, so a call marks it busy while it has let go of the GIL.
 */
#include "extension.h"

typedef struct {
  PyObject base;
  podium_tally *tally;
  podium_error *error;
  PyObject *rules, *open_table;
  PyObject *since, *tables; /* The contents that the library may still read. The tables are a dict. */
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

static bool conclude(Tally *self, bool ok) {
  if (!ok) error_raise(self->error);
  self->is_busy = false;
  return !PyErr_Occurred();
}

static PyObject *none_if(bool ok) { return ok ? Py_NewRef(Py_None) : NULL; }

/* The library asks on the thread that called it, where an exception waits for `conclude`. */
static bool open_table(void *context, const char *name, const char *file, podium_input **input) {
  Tally *self = context;
  take_gil(self);
  PyObject *answer = PyErr_Occurred() ? NULL : PyObject_CallFunction(self->open_table, "ss", name, file);
  const char *shown = NULL;
  PyObject *content = NULL;
  bool ok = answer && PyArg_Parse(answer, "(yO)", &shown, &content) &&
            PyDict_SetItemString(self->tables, name, content) == 0;
  *input = ok ? input_from_python(shown, content) : NULL;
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
  self->tables = PyDict_New();
  self->error = podium_error_new();
  self->tally = podium_tally_new(rules->rules, self->error);
  if (self->tally) podium_tally_on_table(self->tally, open_table, self);
  if (!conclude(self, self->tally && self->tables)) Py_CLEAR(self);
  return (PyObject *)self;
}

static void tally_free(Tally *self) {
  release_gil(self);
  podium_tally_free(self->tally);
  take_gil(self);
  podium_error_free(self->error);
  Py_XDECREF(self->since);
  Py_XDECREF(self->tables);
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

static podium_input *claim_for_input(Tally *self, PyObject *arguments) {
  const char *name = NULL;
  PyObject *content = NULL;
  if (!PyArg_ParseTuple(arguments, "yO", &name, &content) || !claim(self)) return NULL;
  podium_input *input = input_from_python(name, content);
  if (!input) (void)conclude(self, false);
  return input;
}

static PyObject *tally_since(PyObject *object, PyObject *arguments) {
  Tally *self = (Tally *)object;
  podium_input *input = claim_for_input(self, arguments);
  if (!input) return NULL;
  bool ok = podium_tally_since(self->tally, input, self->error);
  if (ok) {
    Py_XDECREF(self->since);
    self->since = Py_NewRef(arguments);
  }
  return none_if(conclude(self, ok));
}

static PyObject *plan_to_python(const podium_plan *plan) {
  PyObject *columns = PyList_New(0);
  for (size_t i = 0; columns && i < plan->column_count; i++)
    if (!list_take(columns, text_new(plan->columns[i]))) Py_CLEAR(columns);
  return columns ? Py_BuildValue("Nis", columns, (int)plan->sharing, plan->reason) : NULL;
}

static PyObject *tally_plan(PyObject *object, PyObject *arguments) {
  Tally *self = (Tally *)object;
  podium_input *input = claim_for_input(self, arguments);
  if (!input) return NULL;
  release_gil(self);
  podium_plan *plan = podium_tally_plan(self->tally, input, self->error);
  take_gil(self);
  PyObject *result = conclude(self, plan) && plan ? plan_to_python(plan) : NULL;
  podium_plan_free(plan);
  return result;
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

static PyObject *tally_merge(PyObject *object, PyObject *arguments) {
  Tally *self = (Tally *)object;
  Py_buffer saved;
  if (!PyArg_ParseTuple(arguments, "y*", &saved)) return NULL;
  bool ok = claim(self);
  if (ok) {
    release_gil(self);
    ok = podium_tally_merge(self->tally, saved.buf, (size_t)saved.len, self->error);
    take_gil(self);
    ok = conclude(self, ok);
  }
  PyBuffer_Release(&saved);
  return none_if(ok);
}

static PyObject *tally_save(PyObject *object, PyObject *arguments) {
  Tally *self = (Tally *)object;
  Py_ssize_t shard = 0;
  if (!PyArg_ParseTuple(arguments, "|n", &shard) || !claim(self)) return NULL;
  Gathered saved = {0};
  release_gil(self);
  bool ok = podium_tally_save(self->tally, (size_t)shard, gathered_add, &saved, self->error);
  take_gil(self);
  return gathered_finish(&saved, conclude(self, ok), self->error);
}

static PyObject *tally_save_scores(PyObject *object, PyObject *Py_UNUSED(nothing)) {
  Tally *self = (Tally *)object;
  if (!claim(self)) return NULL;
  Gathered saved = {0};
  release_gil(self);
  bool ok = podium_tally_save_scores(self->tally, gathered_add, &saved, self->error);
  take_gil(self);
  return gathered_finish(&saved, conclude(self, ok), self->error);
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

static PyObject *tally_snapshot(PyObject *object, PyObject *Py_UNUSED(nothing)) {
  return rank_with((Tally *)object, podium_tally_snapshot);
}

static PyObject *tally_cancel(PyObject *object, PyObject *Py_UNUSED(nothing)) {
  podium_tally_cancel(((Tally *)object)->tally);
  return Py_NewRef(Py_None);
}

static PyMethodDef methods[] = {
    {"plan", tally_plan, METH_VARARGS, NULL},
    {"merge", tally_merge, METH_VARARGS, NULL},
    {"save", tally_save, METH_VARARGS, NULL},
    {"save_scores", tally_save_scores, METH_NOARGS, NULL},
    {"snapshot", tally_snapshot, METH_NOARGS, NULL},
    {"set", tally_set, METH_VARARGS, NULL},
    {"since", tally_since, METH_VARARGS, NULL},
    {"read", tally_read, METH_VARARGS, NULL},
    {"finish", tally_finish, METH_NOARGS, NULL},
    {"cancel", tally_cancel, METH_NOARGS, NULL},
    {0},
};

static PyType_Slot slots[] = {
    {Py_tp_new, tally_new}, {Py_tp_dealloc, tally_free}, {Py_tp_methods, methods}, {0}};

PyType_Spec tally_spec = {"podium._core.Tally", sizeof(Tally), 0, Py_TPFLAGS_DEFAULT, slots};
