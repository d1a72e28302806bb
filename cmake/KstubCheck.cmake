# The part of kstub_add_kernels that checks a target's calls: one rule per target, however many
# modules it has. The sources and their flags come from CMake's own compilation database.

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
    get_property(folders TARGET ${library} PROPERTY _KSTUB_KERNEL_FOLDERS)
    _kstub_add_kernel_folders(${target} "" "${folders}")
    _kstub_request_check(${target} "${generator}" "${manifests}" "${strict}")
  endforeach()
endfunction()

# Records where the check finds the kernels' files, so that its notes give paths that open.
function(_kstub_add_kernel_folders target sources folders)
  get_property(known TARGET ${target} PROPERTY _KSTUB_KERNEL_FOLDERS)
  list(TRANSFORM sources REPLACE "/[^/]*$" "")
  list(APPEND known ${sources} ${folders})
  list(FILTER known INCLUDE REGEX "^/[^<>]*$")
  list(REMOVE_DUPLICATES known)
  set_property(TARGET ${target} PROPERTY _KSTUB_KERNEL_FOLDERS ${known})
endfunction()

# For each manifest, the file that `gen` rewrites only when the callers need checking again. The
# check waits on that, but reads the manifest itself, so its messages have the kernels' present lines.
function(_kstub_signatures_of result manifests)
  list(TRANSFORM manifests REPLACE "\\.kstub\\.json$" ".work/signatures")
  set(${result} "${manifests}" PARENT_SCOPE)
endfunction()

# `strict_manifests` are among `manifests`.
function(_kstub_request_check target generator manifests strict_manifests)
  set_property(TARGET ${target} APPEND PROPERTY _KSTUB_MANIFESTS ${manifests})
  set_property(TARGET ${target} APPEND PROPERTY _KSTUB_STRICT_MANIFESTS ${strict_manifests})
  _kstub_signatures_of(signatures "${manifests}")
  set_property(TARGET ${target} APPEND PROPERTY _KSTUB_SIGNATURES ${signatures})
  get_property(requested TARGET ${target} PROPERTY _KSTUB_CHECK_FOLDER SET)
  if(NOT requested)
    set_property(TARGET ${target} PROPERTY _KSTUB_GENERATOR "${generator}")
    _kstub_request_rule(${target} check
                        "the call check needs a Ninja or Makefile generator; give NO_CHECK")
  endif()
endfunction()

function(_kstub_add_check_rule target)
  get_target_property(folder ${target} _KSTUB_CHECK_FOLDER)
  get_target_property(generator ${target} _KSTUB_GENERATOR)
  get_target_property(signatures ${target} _KSTUB_SIGNATURES)
  _kstub_start_callers_rule(${target} check "${folder}")

  # Expressions, because another folder may yet add a module. STRICT belongs to a module, so a
  # target that mixes both kinds needs a second pass.
  set(all "$<GENEX_EVAL:$<TARGET_PROPERTY:${target},_KSTUB_MANIFESTS>>")
  set(strict "$<GENEX_EVAL:$<TARGET_PROPERTY:${target},_KSTUB_STRICT_MANIFESTS>>")
  set(all "$<JOIN:${all},;--manifest;>")
  set(strict "$<JOIN:${strict},;--manifest;>")
  set(watched "$<GENEX_EVAL:$<TARGET_PROPERTY:${target},_KSTUB_SIGNATURES>>")
  set(watched "$<JOIN:${watched},;--signatures;>")
  set(all_strict "$<STREQUAL:${strict},${all}>")
  set(mixed "$<NOT:$<OR:${all_strict},$<STREQUAL:${strict},>>>")
  set(folders "$<TARGET_PROPERTY:${target},_KSTUB_KERNEL_FOLDERS>")
  set(folders "$<$<BOOL:${folders}>:--kernel-folder=$<JOIN:${folders},$<SEMICOLON>--kernel-folder=>>")
  set(check "${generator};check;-p;${folder};${folders};--manifest")
  add_custom_command(
    OUTPUT "${folder}/stamp"
    COMMAND ${check} "${all}" "$<${all_strict}:--strict>" ${depfile} --signatures "${watched}"
    COMMAND "$<${mixed}:${check};${strict};--strict>"
    DEPENDS "${generator}" ${signatures} ${needs}
    COMMENT "Checking the kernel calls of ${target}"
    ${stamp_arguments})
  _kstub_finish_callers_rule(${target} ${owner} "${folder}/stamp")
endfunction()
