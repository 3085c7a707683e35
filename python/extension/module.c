/* The module, and the library's calls that belong to no object. */
#include "extension.h"

PyTypeObject *rules_type, *tally_type, *standings_type;

void object_free(PyObject *self) {
  PyTypeObject *type = Py_TYPE(self);
  PyObject_Free(self);
  Py_DECREF(type);
}

static PyObject *version(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(nothing)) {
  return text_new(podium_version());
}

static PyObject *builtin_rules(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(nothing)) {
  PyObject *list = PyList_New(0);
  const char *name = NULL;
  for (size_t i = 0; list && (name = podium_builtin_name(i)); i++)
    if (!list_take(list, Py_BuildValue("sy", name, podium_builtin_text(name)))) Py_CLEAR(list);
  return list;
}

static PyObject *format_endings(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(nothing)) {
  PyObject *list = PyList_New(0);
  const char *format = NULL;
  for (size_t i = 0; list && (format = podium_format_name(i)); i++)
    for (size_t k = 0; list && podium_format_ending(format, k); k++)
      if (!list_take(list, Py_BuildValue("ss", podium_format_ending(format, k), format))) Py_CLEAR(list);
  return list;
}

static PyMethodDef functions[] = {
    {"version", version, METH_NOARGS, NULL},
    {"builtin_rules", builtin_rules, METH_NOARGS, NULL},
    {"format_endings", format_endings, METH_NOARGS, NULL},
    {0},
};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "podium._core", .m_size = -1,
                                 .m_methods = functions};

static bool add_type(PyObject *module, PyType_Spec *spec, PyTypeObject **type) {
  *type = (PyTypeObject *)PyType_FromSpec(spec);
  return *type && PyModule_AddType(module, *type) == 0;
}

PyMODINIT_FUNC PyInit__core(void);

PyMODINIT_FUNC PyInit__core(void) {
  PyObject *module = PyModule_Create(&definition);
  if (module && !(add_type(module, &rules_spec, &rules_type) && add_type(module, &tally_spec, &tally_type) &&
                  add_type(module, &standings_spec, &standings_type)))
    Py_CLEAR(module);
  return module;
}
