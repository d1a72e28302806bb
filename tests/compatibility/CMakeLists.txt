# Each folder of frozen/ holds what a user of that release stored and wrote. Never edit one.

if(NOT KSTUB_HOST_BACKEND)
  return()
endif()

kstub_add_test(compatibility SOURCES releases.c tables.c LIBRARIES kstub::runtime)
target_compile_definitions(test_compatibility PRIVATE
  "PROGRAMS=\"$<TARGET_FILE_DIR:test_compatibility>\""
  "DOUBLE_FOLDER=\"$<TARGET_FILE_DIR:cuda_double>\"")
add_dependencies(test_compatibility cuda_double)

foreach(release IN ITEMS 0.1 0.2)
  set(frozen "${CMAKE_CURRENT_SOURCE_DIR}/frozen/${release}")
  set(sources "${frozen}/program.c" "${frozen}/ramp_host.c" "${frozen}/generated/ramp.kstub.c")

  # The checked-in stubs, with today's headers and library.
  add_executable(frozen_stubs_${release} ${sources})
  target_include_directories(frozen_stubs_${release} PRIVATE "${frozen}" "${frozen}/generated")
  target_link_libraries(frozen_stubs_${release} PRIVATE kstub::runtime m)

  # The same, compiled on the release's own headers, like the objects that its users already have.
  add_library(frozen_objects_${release} OBJECT ${sources})
  target_include_directories(frozen_objects_${release} PRIVATE
    "${frozen}" "${frozen}/generated" "${frozen}/include")
  add_executable(frozen_binary_${release} $<TARGET_OBJECTS:frozen_objects_${release}>)
  target_link_libraries(frozen_binary_${release} PRIVATE kstub::runtime m)

  # The same program, kernels and annotations, with today's generator too.
  add_executable(frozen_sources_${release} "${frozen}/program.c")
  kstub_add_kernels(frozen_sources_${release} NAME ramp
                    SOURCES "${frozen}/ramp.cu" "${frozen}/ramp.cl" "${frozen}/ramp_host.c"
                    ANNOTATIONS "${frozen}/annotations.json" HOST_HEADERS "${frozen}/line.h"
                    DEFINITIONS WIDTH=8 MAX_PARAM_BYTES 1024 VULKAN limit=128)

  foreach(kind IN ITEMS stubs objects sources)
    kstub_set_test_options(frozen_${kind}_${release})
  endforeach()
  add_dependencies(test_compatibility
    frozen_stubs_${release} frozen_binary_${release} frozen_sources_${release})
endforeach()
