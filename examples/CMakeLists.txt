# Every example's .cu file also runs on the emulator, if there is a clang to translate it with.
kstub_can_emulate(can_emulate)
if(can_emulate)
  set(KSTUB_EMULATE ON)
endif()

# kstub_register_example(<target> [BACKENDS <name>...])
# Gives an example the project's warnings, and runs it as a test on each back end.
function(kstub_register_example target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "BACKENDS")
  kstub_set_test_options(${target})
  if(NOT arg_BACKENDS)
    set(arg_BACKENDS cuda opencl)
    if(KSTUB_HOST_BACKEND)
      list(APPEND arg_BACKENDS host)
    endif()
    if(can_emulate)
      list(APPEND arg_BACKENDS emulator)
    endif()
  endif()
  foreach(backend IN LISTS arg_BACKENDS)
    set(test example_${target}_${backend})
    add_test(NAME ${test} COMMAND "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/run-on" ${backend}
                                  $<TARGET_FILE:${target}>)
    set_tests_properties(${test} PROPERTIES LABELS example SKIP_RETURN_CODE 77
                         FAIL_REGULAR_EXPRESSION "Invalid (read|write);Oclgrind - ;OCLGRIND FATAL")
  endforeach()
endfunction()

kstub_add_subfolders()
