pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

# Each NAME_test.c is a program of its own.
file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *_test.c)
foreach(source IN LISTS test_sources)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_include_directories(${name} PRIVATE .)
  target_link_libraries(${name} PRIVATE podium_internal PkgConfig::CMOCKA)
  add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()
