# podium-server is built where its libraries are installed and the front end has been built. Nothing else needs it.

set(PODIUM_PAGE_FOLDER ${PROJECT_SOURCE_DIR}/web/dist CACHE PATH "Where the front end has been built")
pkg_check_modules(SERVER_NEEDS QUIET IMPORTED_TARGET libmicrohttpd>=0.9.71 libsodium sqlite3>=3.38)
file(GLOB page_files CONFIGURE_DEPENDS ${PODIUM_PAGE_FOLDER}/*.html ${PODIUM_PAGE_FOLDER}/*.sha256)
if(NOT SERVER_NEEDS_FOUND OR NOT page_files)
  message(STATUS "Leaving out podium-server: docs/server.md says what it needs")
  return()
endif()

file(GLOB_RECURSE server_sources CONFIGURE_DEPENDS server/*.c)
list(FILTER server_sources EXCLUDE REGEX "/(main|page)\\.c$")
add_library(podium_serving STATIC ${server_sources})
target_include_directories(podium_serving PUBLIC server)
string(COMPARE NOTEQUAL "${PODIUM_SANITIZE}" "" is_sanitized)
target_compile_definitions(podium_serving PUBLIC PODIUM_IS_SANITIZED=${is_sanitized})
target_link_libraries(podium_serving PUBLIC podium_app PkgConfig::SERVER_NEEDS Threads::Threads)

# Link-time optimisation would put off reading the page until the link, which does not depend on it.
add_library(podium_page OBJECT server/page.c)
set_target_properties(podium_page PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF C_COMPILER_LAUNCHER "")
target_compile_definitions(podium_page PRIVATE PODIUM_PAGE_FOLDER="${PODIUM_PAGE_FOLDER}")
set_source_files_properties(server/page.c PROPERTIES OBJECT_DEPENDS "${page_files}")

add_executable(podium-server server/main.c)
target_link_libraries(podium-server PRIVATE podium_page podium_serving)
install(TARGETS podium-server)
