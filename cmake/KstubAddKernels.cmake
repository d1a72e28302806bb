# kstub_add_kernels(<target> NAME <name> SOURCES <file>...
#     [INCLUDE_DIRECTORIES <folder>...] [DEFINITIONS <name>[=<value>]...]
#     [CUDA_OPTIONS <flag>...] [OPENCL_OPTIONS <flag>...] [CUDA_ARCHITECTURES <architecture>...]
#     [HOST_HEADERS <file>...] [ANNOTATIONS <file>] [MAX_PARAM_BYTES <bytes>] [VULKAN [<settings>]]
#     [STRICT] [NO_CHECK] [PACK_ONLY] [EMULATE] [LAUNCHED_INSTANCES] [CHECK_BODIES]
#     [NO_MEMBER_STUBS])
#
# Generates <name>.kstub.h for the target, builds the kernels into it and checks its calls.
# docs/building.md describes each argument. Functions that start with an underscore are private,
# and read the arg_ variables of kstub_add_kernels.

cmake_policy(VERSION 3.20...3.25)

include("${CMAKE_CURRENT_LIST_DIR}/KstubArchitectures.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/KstubAudit.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/KstubCallers.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/KstubCheck.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/KstubCommands.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/KstubCuda.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/KstubEmulate.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/KstubHost.cmake")

# The generator to run: the one that the user named, else the package's, else one on the PATH.
function(_kstub_find_generator result)
  if(KSTUB_GENERATOR)
    find_program(generator_path NAMES "${KSTUB_GENERATOR}" NO_CMAKE_FIND_ROOT_PATH)
  elseif(TARGET kstub::kstubgen AND NOT CMAKE_CROSSCOMPILING)
    set(${result} "$<TARGET_FILE:kstub::kstubgen>" PARENT_SCOPE)
    return()
  else()
    find_program(generator_path NAMES kstubgen NO_CMAKE_FIND_ROOT_PATH NO_CMAKE_PATH
                 NO_CMAKE_SYSTEM_PATH)
  endif()
  set(found "${generator_path}")
  unset(generator_path CACHE)
  if(NOT found AND KSTUB_GENERATOR)
    message(FATAL_ERROR "kstub_add_kernels: KSTUB_GENERATOR is '${KSTUB_GENERATOR}', which isn't "
                        "a program")
  elseif(NOT found)
    message(FATAL_ERROR "kstub_add_kernels: there is no kstubgen that runs on this machine; "
                        "name one with -DKSTUB_GENERATOR=<path>")
  endif()
  set(${result} "${found}" PARENT_SCOPE)
endfunction()

# What kstub_add_kernels and kstub_audit, which is `command`, both ask of their arguments.
function(_kstub_validate_target command target)
  if(NOT TARGET "${target}")
    message(FATAL_ERROR "${command}: '${target}' isn't a target; call add_executable or "
                        "add_library first")
  endif()
  get_target_property(type ${target} TYPE)
  get_property(imported TARGET ${target} PROPERTY IMPORTED)
  get_property(aliased TARGET ${target} PROPERTY ALIASED_TARGET)
  list(FILTER arg_KEYWORDS_MISSING_VALUES INCLUDE REGEX "^(ANNOTATIONS|MAX_PARAM_BYTES|CONFIG)$")

  if(imported OR aliased OR type MATCHES "^(INTERFACE_LIBRARY|UTILITY)$")
    set(problem "'${target}' isn't an executable or a library that this project compiles")
  elseif(DEFINED arg_UNPARSED_ARGUMENTS)
    list(GET arg_UNPARSED_ARGUMENTS 0 word)
    set(problem "unknown argument '${word}'")
  elseif(arg_KEYWORDS_MISSING_VALUES)
    list(GET arg_KEYWORDS_MISSING_VALUES 0 word)
    set(problem "${word} needs a value")
  else()
    return()
  endif()
  message(FATAL_ERROR "${command}: ${problem}")
endfunction()

function(_kstub_validate_arguments target)
  _kstub_validate_target(kstub_add_kernels "${target}")
  get_property(modules TARGET ${target} PROPERTY _KSTUB_MODULES)
  if(NOT "${arg_NAME}" MATCHES "^[A-Za-z_][A-Za-z0-9_]*$")
    set(problem "NAME must be a C identifier, since it starts every generated name")
  elseif(arg_NAME IN_LIST modules)
    set(problem "'${target}' already has a module named '${arg_NAME}'")
  elseif(NOT DEFINED arg_SOURCES)
    set(problem "SOURCES must name at least one kernel source")
  elseif(arg_STRICT AND arg_NO_CHECK)
    set(problem "STRICT makes the check stricter and NO_CHECK turns it off; give one of them")
  elseif(NOT arg_PACK_ONLY AND NOT CMAKE_C_COMPILER_LOADED)
    set(problem "the generated source is C; add C to the languages in project()")
  else()
    return()
  endif()
  message(FATAL_ERROR "kstub_add_kernels: ${problem}")
endfunction()

# Makes each path in the named lists absolute. A generator expression is left as it is.
function(_kstub_make_absolute)
  foreach(variable IN LISTS ARGN)
    set(paths "")
    foreach(path IN LISTS ${variable})
      if(NOT path MATCHES "^\\$<")
        cmake_path(ABSOLUTE_PATH path NORMALIZE)
      endif()
      list(APPEND paths "${path}")
    endforeach()
    set(${variable} "${paths}" PARENT_SCOPE)
  endforeach()
endfunction()

# A misspelt keyword is read as a file, and a build tool's "no rule to make" wouldn't tell.
function(_kstub_require_files command)
  foreach(path IN LISTS ARGN)
    if(NOT EXISTS "${path}" AND NOT path MATCHES "^\\$<")
      get_property(generated SOURCE "${path}" PROPERTY GENERATED)
      cmake_path(IS_PREFIX CMAKE_BINARY_DIR "${path}" in_build_folder)
      if(NOT generated AND NOT in_build_folder)
        message(FATAL_ERROR "${command}: can't find '${path}'")
      endif()
    endif()
  endforeach()
endfunction()

# Appends to a command each item of a list, after a prefix. It happens at generation time, because
# an item may be a generator expression that gives several values or none.
function(_kstub_append_each variable prefix items)
  if(NOT items STREQUAL "")
    string(REPLACE ";" "$<SEMICOLON>" prefix "${prefix}")
    string(REPLACE ";" "$<SEMICOLON>" items "${items}")
    set(joined "$<JOIN:${items},$<SEMICOLON>${prefix}>")
    list(APPEND ${variable} "$<$<NOT:$<STREQUAL:${joined},>>:${prefix}${joined}>")
    set(${variable} "${${variable}}" PARENT_SCOPE)
  endif()
endfunction()

# A comma or '>' in a plain value would end the generator expression that it is put into.
function(_kstub_protect_values)
  foreach(variable IN LISTS ARGN)
    set(values "")
    set(depth 0)
    foreach(value IN LISTS ${variable})
      # An expression that holds a list spans several items.
      if(depth GREATER 0 OR value MATCHES "\\$<")
        string(REGEX MATCHALL "\\$<" opened "${value}")
        string(REGEX MATCHALL ">" closed "${value}")
        list(LENGTH opened opened)
        list(LENGTH closed closed)
        math(EXPR depth "${depth} + ${opened} - ${closed}")
      else()
        string(REPLACE ">" "$<ANGLE-R>" value "${value}")
        string(REPLACE "," "$<COMMA>" value "${value}")
      endif()
      list(APPEND values "${value}")
    endforeach()
    set(${variable} "${values}" PARENT_SCOPE)
  endforeach()
endfunction()

# The files that a path with $<CONFIG> stands for, since a source's properties need a plain name.
function(_kstub_in_each_configuration result path)
  set(paths "${path}")
  if(path MATCHES "\\$<CONFIG>")
    set(paths "")
    foreach(configuration IN LISTS CMAKE_CONFIGURATION_TYPES)
      string(REPLACE "$<CONFIG>" "${configuration}" one "${path}")
      list(APPEND paths "${one}")
    endforeach()
  endif()
  set(${result} "${paths}" PARENT_SCOPE)
endfunction()

# Adds the rule for a response file. On a command line, the build tool would expand a $(NAME) in a
# flag, and nvcc would give it to a shell.
function(_kstub_add_flags_file path flags)
  # CMake evaluates the content once for each language, and the results must agree.
  get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
  list(REMOVE_ITEM languages NONE)
  set(condition 1)
  if(languages)
    list(GET languages 0 language)
    set(condition "$<COMPILE_LANGUAGE:${language}>")
  endif()
  file(GENERATE OUTPUT "${path}.in" CONTENT "$<JOIN:${flags},\n>\n" CONDITION "${condition}")
  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/KstubWriteFlags.cmake")
  add_custom_command(
    OUTPUT "${path}"
    COMMAND "${CMAKE_COMMAND}" "-DINPUT=${path}.in" "-DOUTPUT=${path}" -P "${script}"
    DEPENDS "${path}.in" "${script}" COMMENT "" VERBATIM)
endfunction()

# Properties rather than target_link_libraries, whose plain and keyword forms can't be mixed: the
# user may have chosen either.
function(_kstub_link target library)
  foreach(property IN ITEMS LINK_LIBRARIES INTERFACE_LINK_LIBRARIES)
    get_property(libraries TARGET ${target} PROPERTY ${property})
    if(NOT library IN_LIST libraries)
      set_property(TARGET ${target} APPEND PROPERTY ${property} "${library}")
    endif()
  endforeach()
endfunction()

# The last arguments of a rule whose output is a stamp, and whose command is kstubgen. Any arguments
# after `owner` are the rule's other outputs. `depfile` gets the options for that command.
function(_kstub_stamp_arguments result depfile stamp owner)
  # Relative, because the build folder's own path may hold what a depfile's target can't.
  set(outputs "")
  foreach(path IN LISTS stamp ARGN)
    cmake_path(RELATIVE_PATH path BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
    list(APPEND outputs "${path}")
  endforeach()
  list(POP_FRONT outputs name)
  set(${depfile} --depfile "${stamp}.d" --depfile-target "${name}" PARENT_SCOPE)
  set(arguments "")
  if(CMAKE_GENERATOR MATCHES "Makefiles")
    # Make knows nothing of byproducts. As a prerequisite, one that is deleted reruns the rule.
    if(outputs)
      list(APPEND arguments COMMAND "${CMAKE_COMMAND}" -E echo "${name}:" ${outputs} >> "${stamp}.d")
    endif()
    # CMake only adds to a rule's dependencies, so a deleted header would rerun the rule in every
    # build. Without this record of them, it reads the depfiles afresh.
    set(record "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${owner}.dir/compiler_depend.internal")
    list(APPEND arguments COMMAND "${CMAKE_COMMAND}" -E rm -f "${record}")
  endif()
  set(${result} ${arguments} COMMAND "${CMAKE_COMMAND}" -E touch "${stamp}"
      DEPFILE "${stamp}.d" COMMAND_EXPAND_LISTS VERBATIM PARENT_SCOPE)
endfunction()

function(kstub_add_kernels target)
  cmake_parse_arguments(PARSE_ARGV 1 arg
    "STRICT;NO_CHECK;PACK_ONLY;EMULATE;LAUNCHED_INSTANCES;CHECK_BODIES;NO_MEMBER_STUBS"
    "NAME;ANNOTATIONS;MAX_PARAM_BYTES"
    "SOURCES;INCLUDE_DIRECTORIES;DEFINITIONS;CUDA_OPTIONS;OPENCL_OPTIONS;CUDA_ARCHITECTURES;HOST_HEADERS;VULKAN")
  _kstub_validate_arguments("${target}")
  _kstub_find_generator(generator)
  _kstub_make_absolute(arg_SOURCES arg_INCLUDE_DIRECTORIES arg_HOST_HEADERS arg_ANNOTATIONS)
  _kstub_require_files(kstub_add_kernels ${arg_SOURCES} ${arg_HOST_HEADERS} ${arg_ANNOTATIONS})
  _kstub_add_kernel_folders(${target} "${arg_SOURCES}" "${arg_INCLUDE_DIRECTORIES}")
  list(TRANSFORM arg_DEFINITIONS REPLACE "^-D" "")
  _kstub_protect_values(arg_INCLUDE_DIRECTORIES arg_DEFINITIONS arg_CUDA_OPTIONS arg_OPENCL_OPTIONS)
  set_property(TARGET ${target} APPEND PROPERTY _KSTUB_MODULES ${arg_NAME})

  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}.kstub")
  get_property(several_configurations GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  set(publish "")
  if(several_configurations)
    # Each has stubs for its own flags. The folder above gets those that were generated last.
    set(files "${folder}/$<CONFIG>/${arg_NAME}.kstub")
    set(publish COMMAND "${CMAKE_COMMAND}" -E copy_if_different
                        "${files}.h" "${files}.c" "${files}.json" "${folder}")
    string(APPEND folder "/$<CONFIG>")
  endif()
  set(work "${folder}/${arg_NAME}.work")
  set(stem "${folder}/${arg_NAME}.kstub")

  list(TRANSFORM arg_ANNOTATIONS PREPEND --annotations= OUTPUT_VARIABLE annotations)
  if(arg_LAUNCHED_INSTANCES)
    list(APPEND annotations --launched-instances) # It too is for both `unit` and `gen`.
  endif()
  list(TRANSFORM arg_HOST_HEADERS PREPEND --host-header= OUTPUT_VARIABLE options)
  list(TRANSFORM arg_MAX_PARAM_BYTES PREPEND --max-param-bytes= OUTPUT_VARIABLE limit)
  if(arg_NO_MEMBER_STUBS)
    list(APPEND options --no-member-stubs)
  endif()
  if(arg_CHECK_BODIES)
    list(APPEND options --check-bodies)
  endif()
  if(DEFINED arg_VULKAN OR "VULKAN" IN_LIST arg_KEYWORDS_MISSING_VALUES)
    list(JOIN arg_VULKAN "," settings)
    list(APPEND options "--vulkan=${settings}")
  endif()
  set(flags "")
  _kstub_append_each(flags -I "${arg_INCLUDE_DIRECTORIES}")
  _kstub_append_each(flags -D "${arg_DEFINITIONS}")

  if(KSTUB_EMULATE)
    set(arg_EMULATE ON)
  endif()
  set(images "")
  set(cuda_flags "")
  _kstub_add_cuda_images(${target})
  set(units "")
  set(commands "")
  _kstub_add_host_parts(${target})

  _kstub_append_each(flags "-Xcuda;" "${cuda_flags}")
  _kstub_append_each(flags "-Xopencl;" "${arg_OPENCL_OPTIONS}")
  _kstub_add_flags_file("${work}/scan.rsp" "${flags}")
  set(flags "@${work}/scan.rsp")
  _kstub_append_each(flags "-Xhost;-I" "$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>")
  _kstub_append_each(flags "-Xhost;-D" "$<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>")

  set(outputs "${stem}.h" "${stem}.c" "${stem}.json" ${units})
  _kstub_signatures_of(signatures "${stem}.json")
  list(APPEND outputs "${signatures}")
  list(APPEND options "--signatures=${signatures}")
  set(stubs ${target}_${arg_NAME}_stubs)
  _kstub_stamp_arguments(stamp_arguments depfile "${work}/stamp" ${stubs} ${outputs})

  # Unchanged outputs keep their timestamps, so the rule's own output is a stamp.
  add_custom_command(
    OUTPUT "${work}/stamp"
    BYPRODUCTS ${outputs}
    COMMAND "${generator}" gen --name ${arg_NAME} -o "${folder}" ${annotations} ${limit} ${options}
            ${depfile} ${arg_SOURCES} -- ${flags}
    ${publish}
    DEPENDS "${generator}" ${arg_SOURCES} ${arg_HOST_HEADERS} ${arg_ANNOTATIONS} ${images}
            "${work}/scan.rsp" ${commands}
    COMMENT "Generating ${arg_NAME}.kstub.h for ${target}"
    ${stamp_arguments})
  add_custom_target(${stubs} DEPENDS "${work}/stamp")
  add_dependencies(${target} ${stubs})

  foreach(header IN ITEMS "${stem}.h" ${arg_HOST_HEADERS})
    cmake_path(GET header PARENT_PATH parent)
    target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${parent}>")
  endforeach()

  if(arg_PACK_ONLY)
    _kstub_link(${target} "$<BUILD_INTERFACE:kstub::headers>")
  else()
    _kstub_link(${target} kstub::runtime)
    target_sources(${target} PRIVATE "${stem}.c")
    _kstub_in_each_configuration(paths "${stem}.c")
    set_source_files_properties(${paths} TARGET_DIRECTORY ${target} PROPERTIES
      GENERATED ON SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
    get_target_property(type ${target} TYPE)
    if(type STREQUAL "STATIC_LIBRARY")
      set_property(SOURCE ${paths} TARGET_DIRECTORY ${target}
                   APPEND PROPERTY COMPILE_DEFINITIONS KSTUB_IN_STATIC_LIBRARY)
    endif()
  endif()
  if(arg_EMULATE)
    _kstub_link(${target} -lm)
    # clang lets no pragma undo all that these flags' opposites do.
    set_property(SOURCE ${paths} TARGET_DIRECTORY ${target}
                 APPEND PROPERTY COMPILE_OPTIONS -fno-fast-math -ffp-contract=off)
  endif()

  if(arg_STRICT)
    _kstub_request_check(${target} "${generator}" "${stem}.json" "${stem}.json")
  elseif(NOT arg_NO_CHECK)
    _kstub_request_check(${target} "${generator}" "${stem}.json" "")
  endif()
endfunction()
