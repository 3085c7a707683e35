/* _core.Rules: compiled rules. */
#include "extension.h"

static bool add_passage(podium_rules *rules, PyObject *passage, podium_error *error) {
  const char *name = NULL;
  const char *text = NULL;
  Py_ssize_t size = 0;
  int is_criterion = 0;
  if (!PyArg_Parse(passage, "(yy#p)", &name, &text, &size, &is_criterion)) return false;
  if (!is_criterion) return podium_rules_add(rules, name, text, (size_t)size, error);
  return PyArg_Parse(passage, "(yyp)", &name, &text, &is_criterion) &&
         podium_rules_add_criterion(rules, name, text, error);
}

static PyObject *rules_new(PyTypeObject *type, PyObject *arguments, PyObject *Py_UNUSED(keywords)) {
  PyObject *passages = NULL;
  if (!PyArg_ParseTuple(arguments, "O!", &PyList_Type, &passages)) return NULL;
  Rules *self = (Rules *)PyType_GenericAlloc(type, 0);
  if (!self) return NULL;
  podium_error *error = podium_error_new();
  self->rules = podium_rules_new(error);
  bool ok = self->rules != NULL;
  for (Py_ssize_t i = 0; ok && i < PyList_Size(passages); i++)
    ok = add_passage(self->rules, PyList_GetItem(passages, i), error);
  if (!ok || !podium_rules_compile(self->rules, error)) {
    error_raise(error);
    Py_CLEAR(self);
  }
  podium_error_free(error);
  return (PyObject *)self;
}

static void rules_free(Rules *self) {
  podium_rules_free(self->rules);
  object_free(&self->base);
}

static PyType_Slot slots[] = {{Py_tp_new, rules_new}, {Py_tp_dealloc, rules_free}, {0}};

PyType_Spec rules_spec = {"podium._core.Rules", sizeof(Rules), 0, Py_TPFLAGS_DEFAULT, slots};
