/* The library's inputs, from a list of paths, from bytes, or from the capsule of an Arrow stream. */
#include "extension.h"

static podium_input *input_of_paths(PyObject *list) {
  Py_ssize_t count = PyList_Size(list);
  const char **paths = PyMem_Calloc((size_t)count, sizeof *paths);
  bool ok = paths != NULL;
  for (Py_ssize_t i = 0; ok && i < count; i++) ok = PyArg_Parse(PyList_GetItem(list, i), "y", &paths[i]);
  podium_input *input = !ok          ? NULL
                        : count == 1 ? podium_input_new_file(paths[0])
                                     : podium_input_new_files(paths, (size_t)count);
  PyMem_Free((void *)paths);
  return input;
}

podium_input *input_from_python(const char *name, PyObject *content) {
  podium_input *input = PyList_Check(content)    ? input_of_paths(content)
                        : PyBytes_Check(content) ? podium_input_new_buffer(name, PyBytes_AsString(content),
                                                                           (size_t)PyBytes_Size(content))
                                                 : input_from_capsule(name, content);
  if (!input && !PyErr_Occurred()) PyErr_NoMemory();
  return input;
}
