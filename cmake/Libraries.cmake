# The two libraries that are installed. Neither shows a name that does not begin with podium_.

set(exports ${PROJECT_SOURCE_DIR}/cmake/exports.map)
add_library(podium_shared SHARED $<TARGET_OBJECTS:podium_objects>)
target_link_libraries(podium_shared PRIVATE ${needed_libraries})
target_link_options(podium_shared PRIVATE LINKER:--version-script=${exports})
set_target_properties(podium_shared PROPERTIES EXPORT_NAME podium LINK_DEPENDS ${exports}
                      VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})

# Hidden visibility means nothing inside an archive, where our arena_free would clash with a user's. So the
# objects are merged into one, in which the inner names can be made local.
set(merge_options "")
if(CMAKE_INTERPROCEDURAL_OPTIMIZATION)
  set(merge_options ${CMAKE_C_COMPILE_OPTIONS_IPO})
  if(CMAKE_C_COMPILER_ID STREQUAL GNU)
    list(APPEND merge_options -flinker-output=nolto-rel)
  endif()
endif()
add_custom_command(
  OUTPUT podium.o
  COMMAND ${CMAKE_C_COMPILER} -r -nostdlib ${merge_options} -o podium.o $<TARGET_OBJECTS:podium_objects>
  COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=podium_* podium.o
  DEPENDS podium_objects $<TARGET_OBJECTS:podium_objects>
  COMMAND_EXPAND_LISTS VERBATIM)
add_library(podium_static STATIC ${PROJECT_BINARY_DIR}/podium.o)
set(static_needs ${NEEDED_LIBRARIES} pthread m)
target_link_libraries(podium_static INTERFACE ${static_needs})
set_target_properties(podium_static PROPERTIES EXPORT_NAME static LINKER_LANGUAGE C)

foreach(library podium_shared podium_static)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME podium)
  target_include_directories(${library} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
endforeach()
