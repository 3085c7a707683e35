cmake_minimum_required(VERSION 3.20)
project(podium VERSION 1.1.0 LANGUAGES C DESCRIPTION "Turns scores into standings, exactly")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA IMPORTED_TARGET cmocka)
find_library(CSV_LIBRARY csv)
if(CMOCKA_FOUND AND CSV_LIBRARY)
  set(can_test ON)
endif()
option(BUILD_TESTING "Build the tests; the default where cmocka and libcsv are installed" ${can_test})
# Every test program would pay for it again, so it is the default only where there are none.
if(NOT BUILD_TESTING AND CMAKE_BUILD_TYPE STREQUAL Release)
  set(lto_default ON)
endif()
option(PODIUM_LTO "Use link-time optimisation where the compiler has it" ${lto_default})
option(PODIUM_WERROR "Treat the compiler's warnings as errors" OFF)
option(PODIUM_FUZZ "Build fuzz/ with libFuzzer; needs clang" OFF)
option(PODIUM_PYTHON "Build the Python package's extension, as pyproject.toml does" OFF)
set(PODIUM_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_definitions(_GNU_SOURCE)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes -Wvla)
if(PODIUM_WERROR)
  add_compile_options(-Werror)
endif()
if(PODIUM_SANITIZE)
  add_compile_options(-fsanitize=${PODIUM_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${PODIUM_SANITIZE})
endif()
if(PODIUM_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

if(PODIUM_LTO)
  include(CheckIPOSupported)
  check_ipo_supported(RESULT CMAKE_INTERPROCEDURAL_OPTIMIZATION)
endif()
# A library that is not called still costs start-up time.
add_link_options(LINKER:--as-needed)

include(GNUInstallDirs)
find_package(Threads REQUIRED)
set(needed_modules mpfr gmp icu-uc icu-i18n zlib libisal libzstd minizip expat libmd)
pkg_check_modules(NEEDED REQUIRED IMPORTED_TARGET ${needed_modules})
pkg_check_modules(XXHASH REQUIRED libxxhash) # Only its header is used.

include(cmake/Embed.cmake)
file(GLOB rule_files CONFIGURE_DEPENDS rules/*.podium)
podium_embed_table(builtin_rules.inc ${rule_files})
file(GLOB_RECURSE stylesheets CONFIGURE_DEPENDS src/*.css)
foreach(stylesheet IN LISTS stylesheets)
  podium_embed(${stylesheet})
endforeach()

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.c)
add_library(podium_objects OBJECT ${library_sources})
target_include_directories(podium_objects PUBLIC include src ${XXHASH_INCLUDE_DIRS}
  PRIVATE ${PROJECT_BINARY_DIR}/generated)
target_compile_definitions(podium_objects PRIVATE PODIUM_VERSION="${PROJECT_VERSION}")
set(needed_libraries PkgConfig::NEEDED Threads::Threads m)
target_link_libraries(podium_objects PUBLIC ${needed_libraries})

# The library with its insides showing, for the tests.
add_library(podium_internal STATIC)
target_link_libraries(podium_internal PUBLIC podium_objects)

include(cmake/Libraries.cmake)

# The command uses the static library as any other program would, and sees nothing of src/.
file(GLOB_RECURSE command_sources CONFIGURE_DEPENDS cli/*.c)
list(FILTER command_sources EXCLUDE REGEX "/main\\.c$")
add_library(podium_command STATIC ${command_sources})
target_include_directories(podium_command PUBLIC cli)
target_link_libraries(podium_command PUBLIC podium_static PkgConfig::NEEDED)
add_executable(podium cli/main.c)
target_link_libraries(podium PRIVATE podium_command)

# The workbench, which the server and the one-file app share, is another such program.
file(GLOB app_sources CONFIGURE_DEPENDS app/*.c)
add_library(podium_app STATIC EXCLUDE_FROM_ALL ${app_sources})
target_include_directories(podium_app PUBLIC app src/read/json) # The latter for json_scanner.h alone.
target_link_libraries(podium_app PUBLIC podium_static PkgConfig::NEEDED)

include(cmake/Server.cmake)
include(cmake/Install.cmake)
include(cmake/Package.cmake)

if(PODIUM_PYTHON)
  add_subdirectory(python)
endif()

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(fuzz)
endif()
