# kstub_embed_files(<target> <symbol> <folder> <file>...)
#
# Builds the files, named relative to the folder, into the target as
# `const struct embedded_file <symbol>[]`, which ends with an entry whose name is NULL.

if(NOT CMAKE_SCRIPT_MODE_FILE)
  function(kstub_embed_files target symbol folder)
    set(output "${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c")
    list(TRANSFORM ARGN PREPEND "${folder}/" OUTPUT_VARIABLE paths)
    list(JOIN ARGN "," names)
    add_custom_command(
      OUTPUT "${output}"
      COMMAND "${CMAKE_COMMAND}" "-DOUTPUT=${output}" "-DSYMBOL=${symbol}" "-DFOLDER=${folder}"
              "-DNAMES=${names}" -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
      DEPENDS ${paths} "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
      COMMENT "Embedding ${symbol}"
      VERBATIM)
    target_sources(${target} PRIVATE "${output}")
  endfunction()
  return()
endif()

string(REPLACE "," ";" names "${NAMES}")
set(text "#include \"support/embedded.h\"\n\nconst struct embedded_file ${SYMBOL}[] = {\n")
foreach(name IN LISTS names)
  file(READ "${FOLDER}/${name}" bytes HEX)
  file(SIZE "${FOLDER}/${name}" size)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND text "    {\"${name}\", \"${bytes}\", ${size}},\n")
endforeach()
file(WRITE "${OUTPUT}" "${text}    {NULL, NULL, 0},\n};\n")
