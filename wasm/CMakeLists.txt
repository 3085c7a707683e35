# podium as WebAssembly. wasm/toolchain.sh configures it, with LIBRARIES as the folder that libraries.mk has filled.
cmake_minimum_required(VERSION 3.20)
get_filename_component(root .. ABSOLUTE)
file(STRINGS ${root}/CMakeLists.txt version REGEX "^project\\(")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version}")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${root}/CMakeLists.txt)
project(podium_wasm LANGUAGES C)

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
add_compile_definitions(_GNU_SOURCE NDEBUG)
add_compile_options(-O2)
include_directories(${root}/include SYSTEM ${LIBRARIES}/include)
# An optimising link would go over the whole program again, which takes minutes. This one also puts the stack first, so
# that overflowing it traps. The stack is as large as on Linux.
add_link_options(-O0 -sASSERTIONS=0 -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=8MB -sINITIAL_HEAP=32MB
                 -sDEFAULT_TO_CXX -sAUTO_JS_LIBRARIES=0 -sAUTO_NATIVE_LIBRARIES=0)

include(${root}/cmake/Embed.cmake)
file(GLOB rule_files CONFIGURE_DEPENDS ${root}/rules/*.podium)
podium_embed_table(builtin_rules.inc ${rule_files})
file(GLOB_RECURSE stylesheets CONFIGURE_DEPENDS ${root}/src/*.css)
foreach(stylesheet IN LISTS stylesheets)
  podium_embed(${stylesheet})
endforeach()

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS ${root}/src/*.c)
add_library(library OBJECT ${library_sources} icu_data.c stable_sort.c)
target_include_directories(library PRIVATE ${root}/src ${PROJECT_BINARY_DIR}/generated)
target_compile_definitions(library PRIVATE PODIUM_VERSION="${version}")
target_link_libraries(library PUBLIC ${LIBRARIES}/libraries.a)

# engine.mjs and engine.wasm, which go into the page. They can reach no file.
file(GLOB app_sources CONFIGURE_DEPENDS ${root}/app/*.c)
add_executable(engine engine.c ${app_sources})
target_include_directories(engine PRIVATE ${root}/src/read/json)
# This linker cannot hide the inner names of src/, so app/ and cli/ must not define the same ones.
set_target_properties(engine PROPERTIES SUFFIX .mjs)
set(exports start room put drop ask reply reply_size)
list(TRANSFORM exports PREPEND _engine_)
list(JOIN exports , exports)
target_link_libraries(engine PRIVATE library --no-entry -sENVIRONMENT=worker -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0
  -sALLOW_TABLE_GROWTH -sEXPORTED_FUNCTIONS=${exports} -sEXPORTED_RUNTIME_METHODS=HEAPU8,addFunction,stringToNewUTF8)

# The rest is for the tests, and is run by Node.
set(for_node -sENVIRONMENT=node -sNODERAWFS -sFORCE_FILESYSTEM -sEXIT_RUNTIME --pre-js=${PROJECT_SOURCE_DIR}/test/node.js)

file(GLOB_RECURSE command_sources CONFIGURE_DEPENDS ${root}/cli/*.c)
add_executable(podium ${command_sources} test/stdout.c)
target_include_directories(podium PRIVATE ${root}/cli)
target_link_libraries(podium PRIVATE library ${for_node})
set_target_properties(podium PROPERTIES LINK_DEPENDS ${PROJECT_SOURCE_DIR}/test/node.js)

add_executable(survey test/survey.c)
target_include_directories(survey PRIVATE ${root}/src)
target_link_libraries(survey PRIVATE library ${for_node})
