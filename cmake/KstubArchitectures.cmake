# The part of kstub_add_kernels that turns CUDA_ARCHITECTURES into a list of numbers.

# Says the same thing only once in a run, however many modules there are.
function(_kstub_say_once level)
  string(JOIN "" text ${ARGN})
  get_property(was_said GLOBAL PROPERTY "_KSTUB_SAID_${text}")
  if(NOT was_said)
    set_property(GLOBAL PROPERTY "_KSTUB_SAID_${text}" ON)
    message(${level} "kstub: ${text}")
  endif()
endfunction()

# What nvcc would build for `all`, `all-major` or `native`, which is what CMake leaves them to.
function(_kstub_ask_nvcc result word)
  set(host "")
  if(CMAKE_CUDA_HOST_COMPILER)
    set(host -ccbin "${CMAKE_CUDA_HOST_COMPILER}")
  endif()
  execute_process(COMMAND "${KSTUB_CUDA_COMPILER}" ${host} --dryrun -fatbin -arch=${word} -x cu
                          /dev/null OUTPUT_QUIET ERROR_VARIABLE steps)
  set(found "")
  # With no GPU it warns, and goes on with its default.
  if(NOT steps MATCHES "warning[^\n]*native")
    string(REGEX MATCHALL "(kind=(elf|ptx),sm=|profile=(sm|compute)_)[0-9]+[a-z]?" found "${steps}")
    list(TRANSFORM found REPLACE "^(kind=elf,sm=|profile=sm_)(.*)" "\\2-real")
    list(TRANSFORM found REPLACE "^(kind=ptx,sm=|profile=compute_)(.*)" "\\2-virtual")
  endif()
  set(${result} "${found}" PARENT_SCOPE)
endfunction()

function(_kstub_ask_driver result)
  execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
                  RESULT_VARIABLE failure OUTPUT_VARIABLE listing ERROR_QUIET)
  set(found "")
  if(NOT failure)
    string(REGEX MATCHALL "[0-9]+\\.[0-9]" found "${listing}")
    string(REPLACE "." "" found "${found}")
  endif()
  set(${result} "${found}" PARENT_SCOPE)
endfunction()

# The numbers that a word stands for. Other compilers make PTX only, so the default serves for all.
function(_kstub_expand_word result word)
  _kstub_cuda_compiler_kind(kind)
  set(found "")
  if(kind STREQUAL "nvcc")
    _kstub_ask_nvcc(found ${word})
  elseif(word STREQUAL "native")
    _kstub_ask_driver(found)
  endif()
  if(NOT found AND word STREQUAL "native")
    _kstub_say_once(WARNING "CUDA_ARCHITECTURES is 'native' and no GPU was found, so kernels are "
                            "compiled to PTX for 75")
  elseif(NOT found AND kind STREQUAL "nvcc")
    _kstub_say_once(WARNING "this nvcc doesn't know the architecture '${word}', so kernels are "
                            "compiled to PTX for 75")
  elseif(NOT found)
    _kstub_say_once(STATUS "without nvcc, the architecture '${word}' means PTX for 75, which the "
                           "driver compiles for any later GPU")
  endif()
  set(${result} "${found}" PARENT_SCOPE)
endfunction()

# The argument, else the target's property, else CMake's own defaults for that.
function(_kstub_requested_architectures result target)
  get_property(requested TARGET ${target} PROPERTY CUDA_ARCHITECTURES)
  if(DEFINED arg_CUDA_ARCHITECTURES)
    set(requested "${arg_CUDA_ARCHITECTURES}")
  elseif(requested STREQUAL "$CACHE{CMAKE_CUDA_ARCHITECTURES}" OR NOT DEFINED requested)
    # The project may have set the variable after it made the target.
    set(requested "$ENV{CUDAARCHS}")
    if(DEFINED CMAKE_CUDA_ARCHITECTURES)
      set(requested "${CMAKE_CUDA_ARCHITECTURES}")
    endif()
  endif()
  if(NOT requested)
    set(requested "")
  endif()
  set(${result} "${requested}" PARENT_SCOPE)
endfunction()

# The architectures to build, oldest first, each as 86, 86-real or 86-virtual.
function(_kstub_cuda_architectures result target)
  _kstub_requested_architectures(requested ${target})
  set(architectures "")
  foreach(item IN ITEMS ${requested})
    string(CONCAT complaint "'${item}' in CUDA_ARCHITECTURES isn't native, all, all-major or a "
                            "number such as 75, 90a or 86-real")
    if(item MATCHES "^[0-9]+[a-z]?(-real|-virtual)?$")
      list(APPEND architectures ${item})
    elseif(item MATCHES "^(native|all|all-major)$")
      _kstub_expand_word(found ${item})
      list(APPEND architectures ${found})
    elseif(DEFINED arg_CUDA_ARCHITECTURES)
      message(FATAL_ERROR "kstub_add_kernels: ${complaint}")
    else()
      _kstub_say_once(WARNING "${complaint}, so it is left out")
    endif()
  endforeach()
  if(NOT architectures)
    # The oldest that CUDA 13 knows. The driver compiles its PTX for any newer GPU.
    set(architectures 75-virtual)
  endif()
  list(REMOVE_DUPLICATES architectures)
  list(SORT architectures COMPARE NATURAL)
  # Nothing here runs the device link, which relocatable real code would need. A generator
  # expression may turn out either way, and PTX suits both.
  if(architectures MATCHES "^[^-;]+$" AND "${arg_CUDA_OPTIONS}" MATCHES
     "(^|[;:,])(-rdc|--relocatable-device-code)[=;](true|\\$<)")
    string(APPEND architectures -virtual)
  endif()
  set(${result} ${architectures} PARENT_SCOPE)
endfunction()

# For nvcc as the CUDA compiler. A list that wasn't written for kstub_add_kernels may be meant for
# another toolkit, so PTX for nvcc's oldest architecture takes the place of any older one.
function(_kstub_settle_for_nvcc variable)
  if(DEFINED arg_CUDA_ARCHITECTURES OR "${${variable}}" STREQUAL "75-virtual")
    return()
  endif()
  execute_process(COMMAND "${KSTUB_CUDA_COMPILER}" --list-gpu-arch OUTPUT_VARIABLE known ERROR_QUIET)
  string(REGEX MATCHALL "[0-9]+" known "${known}")
  list(SORT known COMPARE NATURAL)
  list(POP_FRONT known oldest)
  set(settled "")
  foreach(architecture IN LISTS ${variable})
    string(REGEX MATCH "^[0-9]+" number ${architecture})
    if(number LESS "${oldest}")
      _kstub_say_once(WARNING "this nvcc can't compile for ${number}, which comes from the target's "
                              "CUDA_ARCHITECTURES, CMAKE_CUDA_ARCHITECTURES or CUDAARCHS, so "
                              "kernels get PTX for ${oldest} in its place")
      set(architecture ${oldest}-virtual)
    endif()
    list(APPEND settled ${architecture})
  endforeach()
  list(REMOVE_DUPLICATES settled)
  set(${variable} ${settled} PARENT_SCOPE)
endfunction()

# Whether a clang takes an architecture. It is asked once per run.
function(_kstub_clang_knows result compiler architecture)
  set(key "_KSTUB_FAILURE_${compiler}_${architecture}")
  get_property(failure GLOBAL PROPERTY "${key}")
  if(NOT DEFINED failure)
    execute_process(COMMAND "${compiler}" -x cuda -fsyntax-only --cuda-device-only -nocudainc
                            -nocudalib --cuda-gpu-arch=sm_${architecture} /dev/null
                    RESULT_VARIABLE failure OUTPUT_QUIET ERROR_QUIET)
    set_property(GLOBAL PROPERTY "${key}" "${failure}")
  endif()
  string(COMPARE EQUAL "${failure}" 0 knows)
  set(${result} ${knows} PARENT_SCOPE)
endfunction()

# The one architecture that clang compiles for: the oldest of the list, or if that is newer than
# clang, the nearest before it that clang knows. The driver compiles that PTX for the later GPU.
function(_kstub_clang_architecture result compiler architectures)
  string(REGEX MATCH "^(([0-9]+)[a-z]?)" wanted "${architectures}")
  set(number ${CMAKE_MATCH_2})
  set(chosen ${wanted})
  foreach(candidate IN ITEMS ${wanted} ${number} 120 100 90 89 86 80 75)
    if(candidate STREQUAL wanted OR candidate LESS_EQUAL number)
      _kstub_clang_knows(knows "${compiler}" ${candidate})
      if(knows)
        set(chosen ${candidate})
        break()
      endif()
    endif()
  endforeach()
  if(NOT chosen STREQUAL wanted)
    _kstub_say_once(STATUS "${compiler} doesn't know sm_${wanted}, so it compiles for sm_${chosen}")
  endif()
  set(${result} ${chosen} PARENT_SCOPE)
endfunction()

# For clang as the CUDA compiler. Changes the list so that the scanner sees what is compiled.
function(_kstub_settle_for_clang variable)
  set(architectures ${${variable}})
  _kstub_clang_architecture(chosen "${KSTUB_CUDA_COMPILER}" "${architectures}")
  list(TRANSFORM architectures REPLACE "-.*" "")
  list(GET architectures 0 oldest)
  list(REMOVE_ITEM architectures ${oldest})
  if(architectures AND chosen MATCHES "[a-z]$")
    _kstub_say_once(WARNING "clang compiles only for the oldest architecture, and PTX for "
                            "${chosen} doesn't run on every later GPU: leave out its letter, or "
                            "compile with nvcc")
  endif()
  set(${variable} ${chosen} ${architectures} PARENT_SCOPE)
endfunction()

# The oldest version of PTX in which clang and ptxas take the architecture, as 78 for 7.8. An older
# driver loads no newer version, and with no toolkit to ask, clang assumes one that is too old.
function(_kstub_ptx_version result architecture)
  set(firsts   0  80 86 87 88 89 90a 100 100f 101 101f 110 120 120f 122)
  set(versions 63 70 71 74 90 78 80  86  88   86  88   90  87  88   90)
  foreach(first version IN ZIP_LISTS firsts versions)
    set(pair ${first} ${architecture})
    list(TRANSFORM pair REPLACE "a$" ".1")
    list(TRANSFORM pair REPLACE "f$" ".2")
    list(POP_FRONT pair first wanted)
    if(wanted VERSION_GREATER_EQUAL first)
      set(${result} ${version} PARENT_SCOPE)
    endif()
  endforeach()
endfunction()
