option(KSTUB_HOST_BACKEND "Build the host back end, which needs pthreadpool" ON)
find_package(Threads REQUIRED)

add_library(kstub_runtime
  src/admission.c src/device.c src/error.c src/event.c src/family.c src/kernel.c src/launch.c
  src/library.c src/memory.c src/module.c src/refusal.c src/selector.c src/stream.c src/transfer.c
  cuda/backend.c cuda/device.c cuda/driver.c cuda/interop.c cuda/launch.c cuda/program.c
  opencl/backend.c opencl/buffer.c opencl/device.c opencl/driver.c opencl/interop.c opencl/kernel.c
  opencl/launch.c opencl/program.c opencl/queue.c)
add_library(kstub::runtime ALIAS kstub_runtime)

kstub_set_source_options(kstub_runtime)
set_target_properties(kstub_runtime PROPERTIES
  OUTPUT_NAME kstub
  EXPORT_NAME runtime
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}
  POSITION_INDEPENDENT_CODE ON
  C_VISIBILITY_PRESET hidden)
target_include_directories(kstub_runtime
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  PRIVATE src)
target_link_libraries(kstub_runtime PRIVATE Threads::Threads ${CMAKE_DL_LIBS})

target_compile_definitions(kstub_runtime PRIVATE $<$<BOOL:${KSTUB_HOST_BACKEND}>:KSTUB_HOST_BACKEND>)

add_subdirectory(host)
add_subdirectory(profile)
add_subdirectory(tiling)
