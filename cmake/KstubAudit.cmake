# kstub_audit(<target> SOURCES <kernel file>... [CONFIG <file>] [MANIFESTS <file>...]
#     [INCLUDE_DIRECTORIES <folder>...] [DEFINITIONS <name>[=<value>]...]
#     [CUDA_OPTIONS <flag>...] [OPENCL_OPTIONS <flag>...] [CUDA_ARCHITECTURES <number>...] [STRICT])
#
# Checks the target's hand-written launches before it is compiled. docs/audit.md describes it.

function(kstub_audit target)
  cmake_parse_arguments(PARSE_ARGV 1 arg STRICT CONFIG
    "SOURCES;MANIFESTS;INCLUDE_DIRECTORIES;DEFINITIONS;CUDA_OPTIONS;OPENCL_OPTIONS;CUDA_ARCHITECTURES")
  _kstub_validate_target(kstub_audit "${target}")
  get_property(is_audited TARGET ${target} PROPERTY _KSTUB_AUDIT_COMMAND SET)
  set(others ${arg_SOURCES})
  list(FILTER others EXCLUDE REGEX "\\.[cC]([uU][hH]?|[lL])$|\\$<")
  if(others)
    message(FATAL_ERROR "kstub_audit: SOURCES are .cu, .cuh and .cl files, not '${others}'; the "
                        "callers are the target's own sources")
  elseif(NOT DEFINED arg_SOURCES AND NOT DEFINED arg_MANIFESTS)
    message(FATAL_ERROR "kstub_audit: SOURCES must name at least one kernel source")
  elseif(is_audited)
    message(FATAL_ERROR "kstub_audit: '${target}' is audited already; give all its kernels in one call")
  endif()
  _kstub_find_generator(generator)
  _kstub_make_absolute(arg_SOURCES arg_MANIFESTS arg_CONFIG arg_INCLUDE_DIRECTORIES)
  _kstub_require_files(kstub_audit ${arg_SOURCES} ${arg_MANIFESTS} ${arg_CONFIG})
  list(TRANSFORM arg_DEFINITIONS REPLACE "^-D" "")
  _kstub_protect_values(arg_INCLUDE_DIRECTORIES arg_DEFINITIONS arg_CUDA_OPTIONS arg_OPENCL_OPTIONS)

  # The callers keep the flags that they are compiled with.
  set(flags "")
  foreach(language IN ITEMS cuda opencl)
    _kstub_append_each(flags "-X${language};-I" "${arg_INCLUDE_DIRECTORIES}")
    _kstub_append_each(flags "-X${language};-D" "${arg_DEFINITIONS}")
  endforeach()
  if(arg_SOURCES MATCHES "\\.[cC][uU][hH]?(;|$)")
    _kstub_cuda_architectures(architectures ${target})
    _kstub_cuda_scan_flags(cuda_flags "${architectures}")
    _kstub_append_each(flags "-Xcuda;" "${cuda_flags}")
  endif()
  _kstub_append_each(flags "-Xopencl;" "${arg_OPENCL_OPTIONS}")

  list(TRANSFORM arg_CONFIG PREPEND --config= OUTPUT_VARIABLE config)
  list(TRANSFORM arg_MANIFESTS PREPEND --manifest= OUTPUT_VARIABLE manifests)
  set(command "${generator}" audit ${config} ${manifests} ${arg_SOURCES})
  if(arg_STRICT)
    list(APPEND command --strict)
  endif()
  set_target_properties(${target} PROPERTIES _KSTUB_AUDIT_COMMAND "${command}"
    _KSTUB_AUDIT_FLAGS "${flags}"
    _KSTUB_AUDIT_INPUTS "${generator};${arg_SOURCES};${arg_MANIFESTS};${arg_CONFIG}")
  _kstub_request_rule(${target} audit "the audit needs a Ninja or Makefile generator")
endfunction()

function(_kstub_add_audit_rule target)
  foreach(name IN ITEMS COMMAND FLAGS INPUTS FOLDER)
    get_property(${name} TARGET ${target} PROPERTY _KSTUB_AUDIT_${name})
  endforeach()
  _kstub_start_callers_rule(${target} audit "${FOLDER}")
  _kstub_add_flags_file("${FOLDER}/kernels.rsp" "${FLAGS}")
  add_custom_command(
    OUTPUT "${FOLDER}/stamp"
    COMMAND ${COMMAND} -p "${FOLDER}" ${depfile} -- "@${FOLDER}/kernels.rsp"
    DEPENDS ${INPUTS} "${FOLDER}/kernels.rsp" ${needs}
    COMMENT "Auditing the launches of ${target}"
    ${stamp_arguments})
  _kstub_finish_callers_rule(${target} ${owner} "${FOLDER}/stamp")
endfunction()
