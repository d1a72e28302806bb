# kstub_compile_ptx(<result> <source> [DEPENDS <file>...])
#
# Adds a rule that compiles a CUDA source to PTX, for a program that loads its kernels by itself.
# Sets the result to the PTX's path, or to nothing if there is neither nvcc nor clang.
function(kstub_compile_ptx result source)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" DEPENDS)
  set(${result} "" PARENT_SCOPE)
  _kstub_cuda_compiler_kind(kind)
  if(kind STREQUAL "none")
    return()
  endif()

  _kstub_cuda_command(${kind} 75-virtual)
  cmake_path(ABSOLUTE_PATH source)
  cmake_path(GET source STEM stem)
  add_custom_command(OUTPUT ${stem}.ptx COMMAND ${compile} -o ${stem}.ptx "${source}"
                     DEPENDS "${source}" ${arg_DEPENDS} VERBATIM)
  set(${result} "${CMAKE_CURRENT_BINARY_DIR}/${stem}.ptx" PARENT_SCOPE)
endfunction()
