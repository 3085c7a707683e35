if(NOT can_test)
  message(FATAL_ERROR "The tests need cmocka and libcsv. Install them, or pass -DBUILD_TESTING=OFF.")
endif()

# A test whose file speaks of threads gets that label, and so runs under ThreadSanitizer too.
function(podium_label_test name file)
  file(STRINGS ${file} mentions REGEX "[Tt]hread" LIMIT_COUNT 1)
  if(mentions)
    set_property(TEST ${name} APPEND PROPERTY LABELS threads)
    if(TARGET ${name})
      add_dependencies(threaded_tests ${name})
    endif()
  endif()
endfunction()
add_custom_target(threaded_tests)
add_dependencies(threaded_tests podium)

# Each NAME_test.c is a program of its own.
file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *_test.c)
if(NOT TARGET podium-server)
  list(FILTER test_sources EXCLUDE REGEX "/tests/server/[^/]*$")
endif()
foreach(source IN LISTS test_sources)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_include_directories(${name} PRIVATE .)
  target_link_libraries(${name} PRIVATE PkgConfig::CMOCKA ${CSV_LIBRARY})
  if(source MATCHES "/tests/cli/[^/]*$")
    target_link_libraries(${name} PRIVATE podium_command)
  elseif(source MATCHES "/tests/app/[^/]*$")
    target_link_libraries(${name} PRIVATE podium_app)
  elseif(source MATCHES "/tests/server/[^/]*$")
    target_link_libraries(${name} PRIVATE podium_serving)
    target_compile_definitions(${name} PRIVATE PODIUM_COMMAND="$<TARGET_FILE:podium>")
    add_dependencies(${name} podium podium-server)
  else()
    target_link_libraries(${name} PRIVATE podium_internal)
  endif()
  add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  podium_label_test(${name} ${source})
endforeach()

foreach(name malloc calloc realloc arena_array arena_zeroed arena_copy arena_bytes arena_string arena_push)
  target_link_options(allocation_test PRIVATE LINKER:--wrap=${name})
endforeach()

# Each NAME_test.sh is run with the command's path.
file(GLOB_RECURSE test_scripts CONFIGURE_DEPENDS *_test.sh)
foreach(script IN LISTS test_scripts)
  get_filename_component(name ${script} NAME_WE)
  add_test(NAME ${name} COMMAND bash ${script} $<TARGET_FILE:podium> WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  podium_label_test(${name} ${script})
endforeach()
# The first names a number of threads only so that its caps on memory hold on any machine. The second asks for one.
set_property(TEST limits_test functions_test PROPERTY LABELS)

# The longest start first, so that none is left running alone at the end.
set_property(TEST allocation_test limits_test sameness_test threads_test PROPERTY COST 1)

# So is each Markdown file that holds a transcript.
file(GLOB_RECURSE transcripts CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} cases/*.md ${PROJECT_SOURCE_DIR}/docs/*.md)
file(GLOB readme CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/README.md)
foreach(transcript IN LISTS transcripts readme)
  add_test(NAME ${transcript} COMMAND tests/transcript $<TARGET_FILE:podium> ${transcript}
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  podium_label_test(${transcript} ${PROJECT_SOURCE_DIR}/${transcript})
endforeach()

# Each event/NAME_test.py starts servers of its own, which have threads.
if(TARGET podium-server)
  find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
  add_dependencies(threaded_tests podium-server)
  file(GLOB event_tests CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} event/*_test.py)
  foreach(test IN LISTS event_tests)
    add_test(NAME ${test} COMMAND Python3::Interpreter -B ${test} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${test} PROPERTIES ENVIRONMENT PODIUM=$<TARGET_FILE:podium> LABELS threads)
  endforeach()
  set_property(TEST tests/event/board_test.py guards_test PROPERTY COST 1)
endif()

# tests/install runs the example. Here it meets the compiler's warnings and the linters.
add_executable(embed ../examples/embed.c)
target_link_libraries(embed PRIVATE podium_static)

# For promise_test.sh. It sees the header of 1.0 alone.
add_executable(embed_1_0 data/1.0/examples/embed.c)
target_include_directories(embed_1_0 BEFORE PRIVATE data/1.0)
target_link_libraries(embed_1_0 PRIVATE podium_shared)
