# A script that CPack runs on the files before it packs them, where Debian's ways differ from /usr/local's.

set(share ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}/share)
file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
file(GLOB pages ${share}/man/man*/podium.?)
if(NOT pages)
  message(FATAL_ERROR "The package needs its manual pages: install lowdown, and run cmake again.")
endif()
execute_process(COMMAND gzip -9n ${pages} COMMAND_ERROR_IS_FATAL ANY)
