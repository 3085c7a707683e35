#include "write/xlsx/xlsx_library.h"

#include "base/memory.h"

#include <dlfcn.h>

#define XLSX_ROW(function) {#function, offsetof(XlsxLibrary, function)},

static const struct {
  const char *name;
  size_t offset;
} FUNCTIONS[] = {XLSX_FUNCTIONS(XLSX_ROW)};

bool xlsx_library_load(XlsxLibrary *library, Diagnostics *diagnostics) {
  void *found = dlopen(PODIUM_XLSXWRITER, RTLD_LAZY | RTLD_LOCAL | RTLD_NODELETE);
  void *handle = found;
  for (size_t i = 0; found && i < COUNT_OF(FUNCTIONS); i++) {
    found = dlsym(handle, FUNCTIONS[i].name);
    memcpy((char *)library + FUNCTIONS[i].offset, &found, sizeof found);
  }
  if (!found)
    diagnostics_fail(diagnostics, PODIUM_SYSTEM_ERROR, (Location){0},
                     "a workbook needs libxlsxwriter (%s); install it, or write CSV instead", dlerror());
  if (handle) dlclose(handle);
  return found;
}
