option(KSTUB_HOST_BACKEND "Build the host back end, which needs pthreadpool" ON)
find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS core/*.c core/*/*.c compatibility/*.c platform/*.c
     backends/*.c backends/cuda/*.c backends/opencl/*.c backends/opencl/*/*.c
     backends/emulator/*.c backends/emulator/*/*.c profile/*.c tiling/*.c)
add_library(kstub_runtime ${sources})
add_library(kstub::runtime ALIAS kstub_runtime)

kstub_set_source_options(kstub_runtime)
set_target_properties(kstub_runtime PROPERTIES
  OUTPUT_NAME kstub
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}
  POSITION_INDEPENDENT_CODE ON
  C_VISIBILITY_PRESET hidden)
target_include_directories(kstub_runtime
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  PRIVATE . core)
target_link_libraries(kstub_runtime PRIVATE Threads::Threads ${CMAKE_DL_LIBS} m)

add_subdirectory(backends/host)

add_executable(kstub-devices devices/main.c)
kstub_set_source_options(kstub-devices)
target_link_libraries(kstub-devices PRIVATE kstub_runtime)
set_target_properties(kstub-devices PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(NOT top_level AND NOT KSTUB_INSTALL)
  set_target_properties(kstub-devices PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
