/* Diagnostics and failures, as the classes of podium.errors. */
#include "extension.h"

PyObject *text_new(const char *text) {
  return PyUnicode_DecodeUTF8(text, (Py_ssize_t)strlen(text), "surrogateescape");
}

bool list_take(PyObject *list, PyObject *item) {
  bool ok = item && PyList_Append(list, item) == 0;
  Py_XDECREF(item);
  return ok;
}

/* Takes `arguments`, which may be NULL. */
static PyObject *call_errors(const char *name, PyObject *arguments) {
  PyObject *module = arguments ? PyImport_ImportModule("podium.errors") : NULL;
  PyObject *function = module ? PyObject_GetAttrString(module, name) : NULL;
  PyObject *result = function ? PyObject_CallObject(function, arguments) : NULL;
  Py_XDECREF(function);
  Py_XDECREF(module);
  Py_XDECREF(arguments);
  return result;
}

PyObject *diagnostic_to_python(const podium_diagnostic *diagnostic) {
  PyObject *cures = PyList_New(0);
  PyObject *facts = PyList_New(0);
  PyObject *lines = PyList_New(0);
  bool ok = cures && facts && lines;
  for (size_t i = 0; ok && i < diagnostic->cure_count; i++)
    ok = list_take(cures, text_new(diagnostic->cures[i]));
  for (size_t i = 0; ok && i < diagnostic->fact_count; i++)
    ok = list_take(facts,
                   Py_BuildValue("sN", diagnostic->facts[i].name, text_new(diagnostic->facts[i].value)));
  for (size_t i = 0; ok && i < diagnostic->line_count; i++)
    ok = list_take(lines, PyLong_FromUnsignedLongLong(diagnostic->lines[i]));
  PyObject *fields = ok ? Py_BuildValue("sNNNNNKKOOO", diagnostic->code, text_new(diagnostic->message),
                                        text_new(diagnostic->advice), text_new(diagnostic->details),
                                        text_new(diagnostic->file), text_new(diagnostic->tab),
                                        (unsigned long long)diagnostic->line,
                                        (unsigned long long)diagnostic->column, cures, facts, lines)
                        : NULL;
  Py_XDECREF(cures);
  Py_XDECREF(facts);
  Py_XDECREF(lines);
  return call_errors("Diagnostic", fields);
}

PyObject *error_raise(const podium_error *error) {
  if (PyErr_Occurred()) return NULL;
  if (!error || podium_error_status(error) == PODIUM_OK) return PyErr_NoMemory();
  PyObject *diagnostics = PyList_New(0);
  bool ok = diagnostics != NULL;
  for (size_t i = 0; ok && podium_error_diagnostic(error, i); i++)
    ok = list_take(diagnostics, diagnostic_to_python(podium_error_diagnostic(error, i)));
  PyObject *fields =
      ok ? Py_BuildValue("iNOK", (int)podium_error_status(error), text_new(podium_error_message(error)),
                         diagnostics, (unsigned long long)podium_error_unlisted_count(error))
         : NULL;
  PyObject *exception = call_errors("error_of_status", fields);
  if (exception) PyErr_SetObject((PyObject *)Py_TYPE(exception), exception);
  Py_XDECREF(exception);
  Py_XDECREF(diagnostics);
  return NULL;
}
