# What `cmake --install` puts in place. Every path in it is relative, so the tree can be moved.

install(TARGETS podium)
install(TARGETS podium_shared podium_static EXPORT podium)
install(DIRECTORY include/ TYPE INCLUDE)
install(DIRECTORY docs examples TYPE DOC)
install(FILES README.md TYPE DOC)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(podiumConfigVersion.cmake COMPATIBILITY SameMajorVersion)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/podium)
install(EXPORT podium NAMESPACE podium:: FILE podiumConfig.cmake DESTINATION ${package_folder})
install(FILES ${PROJECT_BINARY_DIR}/podiumConfigVersion.cmake DESTINATION ${package_folder})

# Requires.private would make users of the shared library install our dependencies' headers too.
list(JOIN static_needs " -l" pc_static_needs)
file(RELATIVE_PATH pc_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/podium.pc.in podium.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/podium.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

install(FILES completions/podium.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME podium)
install(FILES completions/podium.zsh DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions RENAME _podium)
install(FILES completions/podium.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)

function(podium_manual_page section sources summary see_also)
  list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/)
  set(page ${PROJECT_BINARY_DIR}/podium.${section})
  set(script ${PROJECT_SOURCE_DIR}/cmake/manual.awk)
  add_custom_command(
    OUTPUT ${page}
    COMMAND awk -v summary=${summary} -v see_also=${see_also} -f ${script} ${sources} > ${page}.md
    COMMAND ${LOWDOWN} -s -Tman --out-no-smarty -M title=PODIUM -M section=${section}
            -M "source=podium ${PROJECT_VERSION}" -o ${page} ${page}.md
    DEPENDS ${sources} ${script}
    VERBATIM)
  add_custom_target(manual_${section} ALL DEPENDS ${page})
  install(FILES ${page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man${section})
endfunction()

find_program(LOWDOWN lowdown)
if(LOWDOWN)
  podium_manual_page(1 docs/command.md "turn score sheets into standings" "**podium**(5)")
  podium_manual_page(5 "docs/rules.md;docs/prizes.md;docs/ballots.md" "the language of rules files" "**podium**(1)")
else()
  message(WARNING "Without lowdown there will be no manual pages.")
endif()
