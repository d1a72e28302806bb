# The part of kstub_add_kernels that checks a target's calls: one rule per target, however many
# modules it has.
#
# A target's sources and flags aren't known until generation time. So they are written out then, one
# value per file or line, and KstubRunCheck.cmake makes a compilation database of them in the build.

function(_kstub_defer folder function target)
  cmake_language(EVAL CODE
    "cmake_language(DEFER DIRECTORY [==[${folder}]==] CALL ${function} [==[${target}]==])")
endfunction()

# kstub_check_calls(<target> KERNELS_OF <target>...)
# Checks a target's calls of the stubs that it gets by linking those others.
function(kstub_check_calls target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" KERNELS_OF)
  if(NOT TARGET "${target}" OR NOT arg_KERNELS_OF OR DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "usage: kstub_check_calls(<target> KERNELS_OF <target>...)")
  endif()
  foreach(library IN LISTS arg_KERNELS_OF)
    set(manifests "")
    if(TARGET "${library}")
      get_property(manifests TARGET ${library} PROPERTY _KSTUB_MANIFESTS)
    endif()
    if(NOT manifests)
      message(FATAL_ERROR "kstub_check_calls: '${library}' has no kernels to check; call "
                          "kstub_add_kernels on it first, without NO_CHECK")
    endif()
    get_property(strict TARGET ${library} PROPERTY _KSTUB_STRICT_MANIFESTS)
    get_property(generator TARGET ${library} PROPERTY _KSTUB_GENERATOR)
    _kstub_request_check(${target} "${generator}" "${manifests}" "${strict}")
  endforeach()
endfunction()

# `strict_manifests` are among `manifests`.
function(_kstub_request_check target generator manifests strict_manifests)
  set_property(TARGET ${target} APPEND PROPERTY _KSTUB_MANIFESTS ${manifests})
  set_property(TARGET ${target} APPEND PROPERTY _KSTUB_STRICT_MANIFESTS ${strict_manifests})
  get_property(requested TARGET ${target} PROPERTY _KSTUB_CHECK_FOLDER SET)
  if(requested)
    return()
  endif()

  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}.kstub/check")
  get_property(several_configurations GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  if(several_configurations)
    string(APPEND folder "-$<CONFIG>")
  endif()
  set_target_properties(${target} PROPERTIES _KSTUB_CHECK_FOLDER "${folder}"
                                             _KSTUB_GENERATOR "${generator}")

  # The rule belongs in the target's own folder, if that is still being read.
  get_target_property(home ${target} SOURCE_DIR)
  set(open "${CMAKE_CURRENT_SOURCE_DIR}")
  while(open AND NOT open STREQUAL home)
    get_property(open DIRECTORY "${open}" PROPERTY PARENT_DIRECTORY)
  endwhile()
  if(NOT open)
    set(open "${CMAKE_CURRENT_SOURCE_DIR}")
  endif()
  _kstub_defer("${open}" _kstub_add_check_rule ${target})
  _kstub_defer("${CMAKE_SOURCE_DIR}" _kstub_describe_target ${target})
endfunction()

# The target's sources as absolute paths, less those that a generator expression chooses.
function(_kstub_plain_sources result target)
  get_property(names TARGET ${target} PROPERTY SOURCES)
  get_target_property(source_folder ${target} SOURCE_DIR)
  get_target_property(binary_folder ${target} BINARY_DIR)
  string(GENEX_STRIP "${names}" names)
  set(paths "")
  foreach(name IN LISTS names)
    cmake_path(ABSOLUTE_PATH name BASE_DIRECTORY "${source_folder}" NORMALIZE OUTPUT_VARIABLE path)
    if(NOT EXISTS "${path}")
      cmake_path(ABSOLUTE_PATH name BASE_DIRECTORY "${binary_folder}" NORMALIZE OUTPUT_VARIABLE path)
    endif()
    list(APPEND paths "${path}")
  endforeach()
  set(${result} "${paths}" PARENT_SCOPE)
endfunction()

function(_kstub_add_check_rule target)
  get_target_property(folder ${target} _KSTUB_CHECK_FOLDER)
  get_target_property(generator ${target} _KSTUB_GENERATOR)
  get_target_property(manifests ${target} _KSTUB_MANIFESTS)
  get_target_property(home ${target} SOURCE_DIR)

  # Callers and the headers that they include may themselves be generated.
  set(generated "")
  _kstub_plain_sources(sources ${target})
  foreach(source IN LISTS sources)
    get_property(is_generated SOURCE "${source}" TARGET_DIRECTORY ${target} PROPERTY GENERATED)
    get_property(needs SOURCE "${source}" TARGET_DIRECTORY ${target} PROPERTY OBJECT_DEPENDS)
    list(APPEND generated ${needs})
    if(is_generated AND NOT source MATCHES "\\.kstub\\.c$")
      list(APPEND generated "${source}")
    endif()
  endforeach()

  set(descriptions "")
  get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
  foreach(language IN ITEMS C CXX)
    if(language IN_LIST languages)
      list(APPEND descriptions "${folder}/${language}.cmake")
    endif()
  endforeach()

  set(owner ${target})
  if(NOT home STREQUAL CMAKE_CURRENT_SOURCE_DIR)
    set(owner ${target}_kstub_check)
  endif()
  _kstub_forget_dependencies_command(forget ${owner})

  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/KstubRunCheck.cmake")
  add_custom_command(
    OUTPUT "${folder}/stamp"
    COMMAND "${CMAKE_COMMAND}" "-DGENERATOR=${generator}" "-DFOLDER=${folder}" -P "${script}"
    ${forget}
    DEPENDS "${generator}" "${script}" ${descriptions} ${manifests} ${generated}
    DEPFILE "${folder}/stamp.d"
    COMMENT "Checking the kernel calls of ${target}"
    VERBATIM)

  # Either way the check runs before the compiler, whose message would say less.
  if(owner STREQUAL target)
    target_sources(${target} PRIVATE "${folder}/stamp")
  else()
    get_property(needs TARGET ${target} PROPERTY MANUALLY_ADDED_DEPENDENCIES)
    get_property(libraries TARGET ${target} PROPERTY LINK_LIBRARIES)
    add_custom_target(${owner} DEPENDS "${folder}/stamp")
    foreach(need IN LISTS needs libraries)
      if(TARGET "${need}")
        add_dependencies(${owner} ${need})
      endif()
    endforeach()
    add_dependencies(${target} ${owner})
  endif()
endfunction()

# Appends to `text` a line that sets a variable. Brackets keep the value from being read as code.
function(_kstub_describe name value)
  set(text "${text}set(${name} [=======[${value}]=======])\n" PARENT_SCOPE)
endfunction()

# Describes the variables of one language, as the target's own folder has them.
function(_kstub_describe_language language home)
  set(name CMAKE_${language})
  foreach(suffix IN ITEMS FLAGS COMPILER_TARGET SOURCE_FILE_EXTENSIONS STANDARD_DEFAULT
                          STANDARD_INCLUDE_DIRECTORIES IMPLICIT_INCLUDE_DIRECTORIES)
    get_directory_property(value DIRECTORY "${home}" DEFINITION ${name}_${suffix})
    _kstub_describe(${language}_${suffix} "${value}")
  endforeach()
  foreach(configuration IN LISTS CMAKE_CONFIGURATION_TYPES CMAKE_BUILD_TYPE)
    string(TOUPPER "${configuration}" upper)
    get_directory_property(value DIRECTORY "${home}" DEFINITION ${name}_FLAGS_${upper})
    _kstub_describe(${language}_FLAGS_${upper} "${value}")
  endforeach()
  set(text "${text}" PARENT_SCOPE)
endfunction()

function(_kstub_describe_target target)
  get_target_property(folder ${target} _KSTUB_CHECK_FOLDER)
  get_target_property(home ${target} SOURCE_DIR)
  set(text "")
  _kstub_describe(TARGET_NAME ${target})
  _kstub_describe(CONFIGURATION "$<UPPER_CASE:$<CONFIG>>")
  foreach(property IN ITEMS TYPE SOURCE_DIR BINARY_DIR SOURCES INCLUDE_DIRECTORIES DEFINE_SYMBOL
                            COMPILE_DEFINITIONS COMPILE_OPTIONS COMPILE_FLAGS COMPILE_FEATURES
                            PRECOMPILE_HEADERS C_STANDARD C_EXTENSIONS CXX_STANDARD CXX_EXTENSIONS
                            _KSTUB_MANIFESTS _KSTUB_STRICT_MANIFESTS)
    _kstub_describe(${property} "$<TARGET_PROPERTY:${target},${property}>")
  endforeach()
  foreach(name IN ITEMS INCLUDE_CURRENT_DIR SYSROOT CROSSCOMPILING)
    get_directory_property(value DIRECTORY "${home}" DEFINITION CMAKE_${name})
    _kstub_describe(${name} "${value}")
  endforeach()
  _kstub_describe_language(C "${home}")
  _kstub_describe_language(CXX "${home}")

  _kstub_plain_sources(sources ${target})
  foreach(source IN LISTS sources)
    string(MD5 key "${source}")
    foreach(property IN ITEMS LANGUAGE HEADER_FILE_ONLY SKIP_PRECOMPILE_HEADERS INCLUDE_DIRECTORIES
                              COMPILE_DEFINITIONS COMPILE_OPTIONS COMPILE_FLAGS)
      get_property(value SOURCE "${source}" TARGET_DIRECTORY ${target} PROPERTY ${property})
      if(NOT "${value}" STREQUAL "")
        _kstub_describe(${key}_${property} "${value}")
      endif()
    endforeach()
  endforeach()

  file(GENERATE OUTPUT "${folder}/$<COMPILE_LANGUAGE>.cmake" CONTENT "${text}"
       CONDITION "$<COMPILE_LANGUAGE:C,CXX>" TARGET ${target})
endfunction()
