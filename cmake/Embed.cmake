# Files compiled into the library. The results are under generated/ in the build folder, and follow their files.

# Sets `result` to the file's bytes, each written as `before`, two hex digits and `after`.
function(podium_spell_bytes result file before after)
  file(READ ${file} bytes HEX)
  string(REGEX REPLACE "(..)" "${before}\\1${after}" bytes "${bytes}")
  set(${result} "${bytes}" PARENT_SCOPE)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
endfunction()

# Makes NAME.inc, the items of a char array that ends in NUL:
#
#   static const char stylesheet[] = {
#   #include "report.css.inc"
#   };
function(podium_embed file)
  get_filename_component(name ${file} NAME)
  podium_spell_bytes(items ${file} "'\\\\x" "',")
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/${name}.inc CONTENT "@items@0\n" @ONLY)
endfunction()

# Makes `output`, with a row {"NAME", "TEXT"} for each further argument. NAME is the file's, without its ending.
function(podium_embed_table output)
  set(rows "")
  foreach(file IN LISTS ARGN)
    get_filename_component(name ${file} NAME_WE)
    podium_spell_bytes(text ${file} "\\\\x" "")
    string(APPEND rows "{\"${name}\", \"${text}\"},\n")
  endforeach()
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/${output} CONTENT "@rows@" @ONLY)
endfunction()
