# Projects outside the checkout, built as a user would build them. Each test is a script.

# Built here too, so that the warnings and the linter reach it.
add_library(consumer_app OBJECT app/main.c)
kstub_add_kernels(consumer_app NAME blas SOURCES app/blas.cl app/blas_host.c)
kstub_set_test_options(consumer_app)

set(device opencl)
if(KSTUB_HOST_BACKEND)
  set(device host)
endif()
set(environment
    "KSTUB_SOURCE=${PROJECT_SOURCE_DIR}" "KSTUB_BUILD=${PROJECT_BINARY_DIR}"
    "KSTUB_WORK=${CMAKE_CURRENT_BINARY_DIR}/work" "KSTUB_DEVICE=${device}"
    "KSTUB_HOST_BACKEND=${KSTUB_HOST_BACKEND}" "KSTUB_LLVM_VERSION=${KSTUB_LLVM_VERSION}"
    "KSTUB_VERSION=${PROJECT_VERSION}")

# add_consumer_test(<script> [WITH <argument>] [<property> <value>...])
function(add_consumer_test script)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" WITH "")
  string(JOIN _ name consumer ${script} ${arg_WITH})
  add_test(NAME ${name} COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/${script}.sh" ${arg_WITH})
  set_tests_properties(${name} PROPERTIES LABELS consumer SKIP_RETURN_CODE 77
                       ENVIRONMENT "${environment}" ${arg_UNPARSED_ARGUMENTS})
endfunction()

add_consumer_test(help)
add_consumer_test(subdirectory)
add_consumer_test(fetch_content)
if(NOT KSTUB_INSTALL)
  return()
endif()

add_consumer_test(cross_build)
add_consumer_test(no_host_backend)
add_consumer_test(archive FIXTURES_SETUP archive RESOURCE_LOCK cpack)
add_consumer_test(debian RESOURCE_LOCK cpack)
foreach(script IN ITEMS arguments make meson)
  add_consumer_test(${script} FIXTURES_REQUIRED archive)
endforeach()
foreach(tool IN ITEMS ninja make)
  add_consumer_test(rebuild WITH ${tool} FIXTURES_REQUIRED archive)
  add_consumer_test(flags WITH ${tool} FIXTURES_REQUIRED archive)
  add_consumer_test(modules WITH ${tool} FIXTURES_REQUIRED archive)
endforeach()
foreach(tool IN ITEMS ninja make multi)
  add_consumer_test(commands WITH ${tool} FIXTURES_REQUIRED archive)
endforeach()
foreach(compiler IN ITEMS nvcc clang none)
  add_consumer_test(cuda_compiler WITH ${compiler} FIXTURES_REQUIRED archive)
endforeach()
foreach(compiler IN ITEMS nvcc clang)
  add_consumer_test(cuda_flags WITH ${compiler} FIXTURES_REQUIRED archive)
  add_consumer_test(emulate WITH ${compiler} FIXTURES_REQUIRED archive)
endforeach()
add_consumer_test(instances FIXTURES_REQUIRED archive)
add_consumer_test(layouts WITH cuda FIXTURES_REQUIRED archive)
if(KSTUB_HOST_BACKEND)
  add_consumer_test(layouts WITH host FIXTURES_REQUIRED archive)
  add_consumer_test(host_variants WITH ninja FIXTURES_REQUIRED archive)
  add_consumer_test(host_variants WITH make FIXTURES_REQUIRED archive)
endif()
add_consumer_test(snippets WITH readme FIXTURES_REQUIRED archive)
add_consumer_test(snippets WITH getting_started FIXTURES_REQUIRED archive)
