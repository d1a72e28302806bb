# The part of kstub_add_kernels that compiles CUDA sources to images, with nvcc or else clang.

function(_kstub_clang_names result)
  set(names clang)
  foreach(version RANGE 22 14 -1)
    list(APPEND names clang-${version})
  endforeach()
  set(${result} ${names} PARENT_SCOPE)
endfunction()

# Sets the cache entry KSTUB_CUDA_COMPILER, unless the user has.
function(_kstub_find_cuda_compiler)
  if(DEFINED KSTUB_CUDA_COMPILER AND NOT KSTUB_CUDA_COMPILER MATCHES "-NOTFOUND$")
    return()
  endif()
  set(help "nvcc or clang, to compile CUDA kernels with; OFF for none")
  if(CMAKE_CUDA_COMPILER)
    set(KSTUB_CUDA_COMPILER "${CMAKE_CUDA_COMPILER}" CACHE FILEPATH "${help}" FORCE)
    return()
  endif()
  _kstub_clang_names(names)
  find_program(KSTUB_CUDA_COMPILER NAMES nvcc ${names} DOC "${help}"
               HINTS ${CUDAToolkit_ROOT} ENV CUDAToolkit_ROOT ENV CUDA_PATH PATHS /usr/local/cuda
               PATH_SUFFIXES bin NO_CMAKE_FIND_ROOT_PATH)
endfunction()

# "nvcc", "clang" or "none", for the compiler that a variable names. It is asked once per run.
function(_kstub_compiler_kind result variable)
  set(compiler "${${variable}}")
  get_property(kind GLOBAL PROPERTY "_KSTUB_KIND_${compiler}")
  if(NOT kind)
    if(compiler)
      execute_process(COMMAND "${compiler}" --version OUTPUT_VARIABLE banner ERROR_QUIET)
      if(NOT banner MATCHES "(nvcc|clang)( version ([0-9]+))?")
        message(FATAL_ERROR "kstub_add_kernels: ${variable} is '${compiler}', "
                            "which doesn't run or is neither nvcc nor clang")
      endif()
      set(kind ${CMAKE_MATCH_1})
      set_property(GLOBAL PROPERTY "_KSTUB_VERSION_${compiler}" "${CMAKE_MATCH_3}")
    else()
      set(kind none)
      if(variable STREQUAL "KSTUB_CUDA_COMPILER")
        message(STATUS "kstub: no CUDA compiler (nvcc or clang), so modules get no CUDA code; "
                       "KSTUB_CUDA_COMPILER names one")
      endif()
    endif()
    set_property(GLOBAL PROPERTY "_KSTUB_KIND_${compiler}" ${kind})
  endif()
  set(${result} ${kind} PARENT_SCOPE)
endfunction()

function(_kstub_cuda_compiler_kind result)
  _kstub_find_cuda_compiler()
  _kstub_compiler_kind(kind KSTUB_CUDA_COMPILER)
  set(${result} ${kind} PARENT_SCOPE)
endfunction()

# nvcc's flags for the architectures, which the generator understands too.
function(_kstub_gencode_flags result)
  set(flags "")
  foreach(architecture IN LISTS ARGN)
    string(REGEX MATCH "^[^-]+" number ${architecture})
    if(NOT architecture MATCHES "-virtual$")
      list(APPEND flags "-gencode=arch=compute_${number}$<COMMA>code=sm_${number}")
    endif()
    if(NOT architecture MATCHES "-real$")
      list(APPEND flags "-gencode=arch=compute_${number}$<COMMA>code=compute_${number}")
    endif()
  endforeach()
  list(REMOVE_DUPLICATES flags)
  set(${result} "${flags}" PARENT_SCOPE)
endfunction()

# The flags with which the generator scans CUDA sources: the architectures and the caller's CUDA_OPTIONS.
function(_kstub_cuda_scan_flags result architectures)
  _kstub_gencode_flags(flags ${architectures})
  list(APPEND flags ${arg_CUDA_OPTIONS})
  set(${result} "${flags}" PARENT_SCOPE)
endfunction()

# clang's flags for the oldest architecture's PTX, whatever toolkit the machine has.
function(_kstub_clang_flags result compiler architectures)
  _kstub_clang_architecture(architecture "${compiler}" "${architectures}")
  get_property(headers GLOBAL PROPERTY KSTUB_CUDA_HEADERS)
  set(flags -x cuda -std=c++17 -O3 -S --cuda-device-only --cuda-gpu-arch=sm_${architecture}
            -nocudainc -nocudalib "--cuda-path=${headers}" -DKSTUB_COMPILING
            -isystem "${headers}" -include "${headers}/kstub_prelude.h")

  _kstub_ptx_version(ptx ${architecture})
  list(APPEND flags -Xclang -target-feature -Xclang +ptx${ptx})

  # Newer ones mangle some templates differently from nvcc, whose symbols the stubs hold.
  get_property(major GLOBAL PROPERTY "_KSTUB_VERSION_${compiler}")
  if(major GREATER 17)
    list(APPEND flags -fclang-abi-compat=17)
  endif()

  # Kernels pass a shuffle a value that only its source lane has set, which C++ forbids.
  if(major GREATER 14)
    list(APPEND flags -Xclang -no-enable-noundef-analysis)
  elseif(major EQUAL 14)
    list(APPEND flags -Xclang -disable-noundef-analysis)
  endif()
  set(${result} "${flags}" PARENT_SCOPE)
endfunction()

# Sets `compile` to the compiler's command, less its files, and `extension` to the kind of image.
function(_kstub_cuda_command kind architectures)
  list(GET architectures 0 oldest)
  string(REGEX MATCH "^[^-]+" oldest ${oldest})
  set(extension ptx)
  if(kind STREQUAL "clang")
    _kstub_clang_flags(compile "${KSTUB_CUDA_COMPILER}" "${architectures}")
  elseif(architectures MATCHES "^[^-;]+-virtual$")
    set(compile -ptx -arch=compute_${oldest})
  else()
    # Uncompressed, since drivers before CUDA 12.4 can't read nvcc's newer compression.
    _kstub_gencode_flags(gencode ${architectures})
    set(compile -fatbin -Xfatbin -compress=false ${gencode})
    set(extension fatbin)
  endif()
  if(kind STREQUAL "nvcc" AND CMAKE_CUDA_HOST_COMPILER)
    list(APPEND compile -ccbin "${CMAKE_CUDA_HOST_COMPILER}")
  endif()
  set(compile "${KSTUB_CUDA_COMPILER}" ${compile} PARENT_SCOPE)
  set(extension ${extension} PARENT_SCOPE)
endfunction()

# nvcc strips one level of backslashes from a -D, and gives the rest to a shell. In CUDA_OPTIONS a
# definition that this would change is escaped. In the others, a comma means what it does to nvcc.
function(_kstub_nvcc_options result)
  set(options "")
  set(previous "")
  foreach(option IN LISTS arg_CUDA_OPTIONS)
    string(REGEX REPLACE "\\\\?\\$<COMMA>|\\$<ANGLE-R>" "" bare "${option}")
    if((option MATCHES "^-D" OR previous STREQUAL "-D") AND NOT previous MATCHES "^-X[a-z]+$|-options$"
       AND bare MATCHES "[$`\\]" AND NOT bare MATCHES "\\$<")
      string(REPLACE "\\" "\\\\\\\\" option "${option}")
      string(REGEX REPLACE "[\"(]|\\$<COMMA>" "\\\\\\0" option "${option}")
      string(REGEX REPLACE "[$`]" "\\\\\\\\\\0" option "${option}")
      string(REPLACE "\\\\$<" "$<" option "${option}")
    endif()
    list(APPEND options "${option}")
    set(previous "${option}")
  endforeach()
  set(${result} "${options}" PARENT_SCOPE)
endfunction()

# Adds a rule for each of the caller's `sources`, which runs its `compile` with the given options. The
# files are <stem><number>.<extension>, and the generator gets each after every option in `uses`.
function(_kstub_add_image_rules stem uses comment forward flags own_options)
  set(runtime "")
  _kstub_append_each(runtime -I "$<TARGET_PROPERTY:kstub::headers,INTERFACE_INCLUDE_DIRECTORIES>")
  _kstub_add_flags_file("${work}/${stem}.rsp" "${flags};${runtime}")
  set(flag_files "${work}/scan.rsp" "${work}/${stem}.rsp")
  # Relative, because neither compiler quotes -MT, and nvcc gives its file names to a shell.
  cmake_path(RELATIVE_PATH work BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" OUTPUT_VARIABLE near)
  # Numbered, because two sources may share a name.
  set(number 0)
  foreach(source IN LISTS sources)
    set(unit "${near}/${stem}${number}.cu")
    set(image "${work}/${stem}${number}.${extension}")
    set(output "${near}/${stem}${number}.${extension}")
    math(EXPR number "${number} + 1")
    cmake_path(GET source FILENAME source_name)
    # Parameters over 4 KB need PTX 8.1, which is newer than some of the clangs that compile them.
    set(raise_version "")
    if(arg_MAX_PARAM_BYTES GREATER 4096 AND "--cuda-device-only" IN_LIST compile)
      set(raise_version COMMAND sed -i -E "s/^\\.version ([0-7]\\..|8\\.0)$/.version 8.1/" "${output}")
    endif()
    # The unit's last line gives the flag, if any, that it needs for lying apart from its source.
    add_custom_command(
      OUTPUT "${image}"
      COMMAND "${generator}" unit ${annotations} "${source}" -- "@${work}/scan.rsp" > "${unit}"
      COMMAND sed -n "$s|^// Compile with ||p" "${unit}" > "${unit}.rsp"
      COMMAND ${compile} ${forward} "@${unit}.rsp" ${forward} "@${near}/${stem}.rsp" ${own_options}
              -MD -MF "${output}.d" -MT "${output}" -o "${output}" "${unit}"
      ${raise_version}
      DEPENDS "${generator}" "${source}" ${arg_ANNOTATIONS} ${flag_files}
      DEPFILE "${image}.d"
      COMMENT "Compiling ${source_name} ${comment}"
      COMMAND_EXPAND_LISTS VERBATIM)
    list(APPEND images "${image}")
    foreach(use IN LISTS uses)
      list(APPEND options ${use} "${source}=${image}")
    endforeach()
  endforeach()
  set(images "${images}" PARENT_SCOPE)
  set(options "${options}" PARENT_SCOPE)
endfunction()

# Adds the rules for the CUDA sources of the calling kstub_add_kernels. Adds to its `images` and to
# the generator's `options`, and sets `cuda_flags`, with which the generator must scan those sources.
function(_kstub_add_cuda_images target)
  set(sources ${arg_SOURCES})
  list(FILTER sources INCLUDE REGEX "\\.[cC][uU][hH]?$")
  if(NOT sources OR arg_PACK_ONLY)
    set(arg_EMULATE OFF PARENT_SCOPE)
  endif()
  if(NOT sources)
    return()
  endif()

  _kstub_cuda_architectures(architectures ${target})
  _kstub_cuda_scan_flags(cuda_flags "${architectures}")
  set(cuda_flags "${cuda_flags}" PARENT_SCOPE)
  if(arg_PACK_ONLY)
    return()
  endif()

  # With no compiler the sources are still scanned: their annotations and stubs stay the same.
  _kstub_cuda_compiler_kind(kind)
  if(kind STREQUAL "none" AND sources STREQUAL arg_SOURCES AND NOT arg_EMULATE)
    message(FATAL_ERROR "kstub_add_kernels: module '${arg_NAME}' has only CUDA sources and there "
                        "is no CUDA compiler; install nvcc or clang, or set KSTUB_CUDA_COMPILER")
  endif()

  # The scanner must see what the compiler sees.
  if(kind STREQUAL "nvcc")
    _kstub_settle_for_nvcc(architectures)
    _kstub_cuda_scan_flags(cuda_flags "${architectures}")
    list(PREPEND cuda_flags "--compiler=${KSTUB_CUDA_COMPILER}")
    if(CMAKE_CUDA_HOST_COMPILER)
      list(PREPEND cuda_flags "-ccbin=${CMAKE_CUDA_HOST_COMPILER}")
    endif()
    file(REAL_PATH "${KSTUB_CUDA_COMPILER}" toolkit)
    string(REGEX REPLACE "/bin/[^/]*$" "" toolkit "${toolkit}")
    if(EXISTS "${toolkit}/include/cuda_runtime.h")
      list(PREPEND cuda_flags "--cuda-path=${toolkit}")
    endif()
    _kstub_cuda_command(nvcc "${architectures}")
    _kstub_nvcc_options(own_options)
    # The response files go to its preprocessor, past its own handling of commas and backslashes.
    _kstub_add_image_rules(unit --image "with nvcc" -Xcompiler "${flags}" "${own_options}")
  elseif(kind STREQUAL "clang")
    _kstub_settle_for_clang(architectures)
    _kstub_cuda_scan_flags(cuda_flags "${architectures}")
    list(PREPEND cuda_flags -U__NVCC__ "--compiler=${KSTUB_CUDA_COMPILER}")
    _kstub_cuda_command(clang "${architectures}")
    _kstub_append_each(flags "" "${arg_CUDA_OPTIONS}")
    set(uses --image)
    if(arg_EMULATE)
      _kstub_add_emulating_flags(compile)
      list(APPEND uses --emulate)
    endif()
    _kstub_add_image_rules(unit "${uses}" "with clang" "" "${flags}" "")
  endif()
  if(arg_EMULATE AND NOT kind STREQUAL "clang")
    _kstub_add_emulator_rules()
    if(kind STREQUAL "none")
      list(PREPEND cuda_flags -U__NVCC__ "--compiler=${KSTUB_EMULATOR_COMPILER}")
    endif()
  endif()
  set(cuda_flags "${cuda_flags}" PARENT_SCOPE)
  set(images "${images}" PARENT_SCOPE)
  set(options "${options}" PARENT_SCOPE)
endfunction()
