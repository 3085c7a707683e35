/* _core.Standings. They never change, so any number of threads may be in these calls at once. */
#include "extension.h"

typedef struct {
  PyObject base;
  podium_standings *standings;
  PyObject *rules;
} Standings;

static const podium_standings *standings_of(PyObject *self) { return ((Standings *)self)->standings; }

PyObject *standings_to_python(podium_standings *standings, PyObject *rules) {
  Standings *self = (Standings *)PyType_GenericAlloc(standings_type, 0);
  if (!self) {
    podium_standings_free(standings);
    return NULL;
  }
  self->standings = standings;
  self->rules = Py_NewRef(rules);
  return &self->base;
}

static void standings_free(Standings *self) {
  PyThreadState *thread = PyEval_SaveThread();
  podium_standings_free(self->standings);
  PyEval_RestoreThread(thread);
  Py_DECREF(self->rules);
  object_free(&self->base);
}

static Py_ssize_t standings_length(PyObject *self) {
  return (Py_ssize_t)podium_standings_row_count(standings_of(self));
}

static PyObject *standings_columns(PyObject *self, PyObject *Py_UNUSED(nothing)) {
  const podium_standings *standings = standings_of(self);
  PyObject *list = PyList_New(0);
  for (size_t i = 0; list && podium_standings_label(standings, i); i++)
    if (!list_take(list, Py_BuildValue("si", podium_standings_label(standings, i),
                                       (int)podium_standings_role(standings, i))))
      Py_CLEAR(list);
  return list;
}

static PyObject *standings_warnings(PyObject *self, PyObject *Py_UNUSED(nothing)) {
  const podium_standings *standings = standings_of(self);
  PyObject *list = PyList_New(0);
  for (size_t i = 0; list && podium_standings_warning(standings, i); i++) {
    PyObject *diagnostic = diagnostic_to_python(podium_standings_diagnostic(standings, i));
    if (!diagnostic ||
        !list_take(list, Py_BuildValue("NN", text_new(podium_standings_warning(standings, i)), diagnostic)))
      Py_CLEAR(list);
  }
  return list;
}

static bool add_cell(Gathered *cells, const podium_standings *standings, size_t row, size_t column,
                     podium_form form, podium_text *text, podium_error *error) {
  podium_number number;
  return podium_standings_text(standings, row, column, form, text, error) &&
         gathered_add(cells, podium_standings_number(standings, row, column, &number) ? "\xFFn" : "\xFFt",
                      2) &&
         gathered_add(cells, text->bytes, text->size);
}

static PyObject *standings_cells(PyObject *self, PyObject *arguments) {
  Py_ssize_t column = 0;
  Py_ssize_t start = 0;
  Py_ssize_t stop = 0;
  int is_exact = 0;
  if (!PyArg_ParseTuple(arguments, "nnnp", &column, &start, &stop, &is_exact)) return NULL;
  podium_error *error = podium_error_new();
  podium_text text = {0};
  Gathered cells = {0};
  bool ok = true;
  PyThreadState *thread = PyEval_SaveThread();
  for (Py_ssize_t row = start; ok && row < stop; row++)
    ok = add_cell(&cells, standings_of(self), (size_t)row, (size_t)column,
                  is_exact ? PODIUM_EXACT : PODIUM_PRINTED, &text, error);
  PyEval_RestoreThread(thread);
  PyObject *result = gathered_finish(&cells, ok, error);
  podium_text_free(&text);
  podium_error_free(error);
  return result;
}

/* `switches` is a list of the output's options that are to be on. */
static podium_output *output_new(const char *format, PyObject *switches, Gathered *gathered,
                                 podium_error *error) {
  podium_output *output = podium_output_new(format, gathered_add, gathered, error);
  bool ok = output != NULL;
  for (Py_ssize_t i = 0; ok && i < PyList_Size(switches); i++) {
    const char *option = NULL;
    ok = PyArg_Parse(PyList_GetItem(switches, i), "s", &option) &&
         podium_output_set(output, option, "yes", error);
  }
  if (ok) return output;
  podium_output_free(output);
  error_raise(error);
  return NULL;
}

static PyObject *standings_write(PyObject *self, PyObject *arguments) {
  int report = 0;
  const char *format = NULL;
  PyObject *switches = NULL;
  const char *entry = "";
  const char *other = NULL;
  if (!PyArg_ParseTuple(arguments, "isO!|sz", &report, &format, &PyList_Type, &switches, &entry, &other))
    return NULL;
  const podium_standings *standings = standings_of(self);
  podium_error *error = podium_error_new();
  Gathered gathered = {0};
  podium_output *output = output_new(format, switches, &gathered, error);
  PyObject *bytes = NULL;
  size_t findings = 0;
  if (output) {
    PyThreadState *thread = PyEval_SaveThread();
    bool ok = report == PODIUM_AUDIT ? podium_write_audit(standings, output, &findings, error)
              : report == PODIUM_EXPLANATION
                  ? podium_write_explanation(standings, entry, other, output, error)
                  : podium_write_standings(standings, output, error);
    PyEval_RestoreThread(thread);
    bytes = gathered_finish(&gathered, ok, error);
  }
  podium_output_free(output);
  podium_error_free(error);
  return bytes ? Py_BuildValue("Nn", bytes, (Py_ssize_t)findings) : NULL;
}

static PyObject *standings_arrow(PyObject *self, PyObject *with_why) {
  return standings_to_capsule(standings_of(self), with_why == Py_True);
}

static PyMethodDef methods[] = {
    {"arrow", standings_arrow, METH_O, NULL},
    {"columns", standings_columns, METH_NOARGS, NULL},
    {"warnings", standings_warnings, METH_NOARGS, NULL},
    {"cells", standings_cells, METH_VARARGS, NULL},
    {"write", standings_write, METH_VARARGS, NULL},
    {0},
};

static PyType_Slot slots[] = {
    {Py_tp_dealloc, standings_free}, {Py_sq_length, standings_length}, {Py_tp_methods, methods}, {0}};

PyType_Spec standings_spec = {"podium._core.Standings", sizeof(Standings), 0,
                              Py_TPFLAGS_DEFAULT | Py_TPFLAGS_DISALLOW_INSTANTIATION, slots};
