kstub_compile_ptx(ptx video.cu DEPENDS levels.h)
if(NOT ptx)
  message(STATUS "Leaving out examples/adopt_cuda, which needs nvcc or clang")
  return()
endif()

add_executable(adopt_cuda main.c driver.c "${ptx}")
target_link_libraries(adopt_cuda PRIVATE ${CMAKE_DL_LIBS})
target_compile_definitions(adopt_cuda PRIVATE "PTX_FILE=\"${ptx}\"")

# The one line that adoption adds.
kstub_add_kernels(adopt_cuda NAME video SOURCES video.cu HOST_HEADERS levels.h PACK_ONLY)

kstub_register_example(adopt_cuda BACKENDS cuda)
if(TARGET cuda_double)
  add_dependencies(adopt_cuda cuda_double)
  add_test(NAME example_adopt_cuda_double
           COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/run-on-double" $<TARGET_FILE_DIR:cuda_double>
                   $<TARGET_FILE:adopt_cuda>)
  set_tests_properties(example_adopt_cuda_double PROPERTIES LABELS example)
endif()
