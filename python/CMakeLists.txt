# The extension of the Python package. Like the command, it uses the static library and sees nothing of src/.

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
file(GLOB extension_sources CONFIGURE_DEPENDS extension/*.c)
add_library(podium_python MODULE ${extension_sources})
target_link_libraries(podium_python PRIVATE podium_static Python::Module)
# Its podium_ names stay inside, so that another libpodium in the process cannot take their place.
target_link_options(podium_python PRIVATE LINKER:--exclude-libs,ALL)
# Python's tables of slots hold functions as void pointers, which ISO C forbids.
target_compile_options(podium_python PRIVATE -Wno-pedantic)
set_target_properties(podium_python PROPERTIES PREFIX "" OUTPUT_NAME _core SUFFIX .abi3.so)
install(TARGETS podium_python DESTINATION podium COMPONENT python EXCLUDE_FROM_ALL)
