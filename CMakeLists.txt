cmake_minimum_required(VERSION 3.20)
project(kstub VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "Typed C launch stubs for CUDA, OpenCL and host kernels")

include(CMakeDependentOption)
include(cmake/internal/AddSubfolders.cmake)
include(cmake/internal/CompileOptions.cmake)
include(cmake/internal/CompilePtx.cmake)
include(cmake/internal/EmbedFiles.cmake)
include(cmake/KstubAddKernels.cmake)

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" top_level)

set(KSTUB_GENERATOR "" CACHE FILEPATH "A kstubgen that runs on this machine, to use instead of ours")
if(KSTUB_GENERATOR OR CMAKE_CROSSCOMPILING)
  set(generator_wanted OFF)
else()
  set(generator_wanted ON)
endif()
option(KSTUB_BUILD_GENERATOR "Build kstubgen, which needs libclang and Jansson" ${generator_wanted})
option(KSTUB_INSTALL "Add the install rules" ${top_level})
option(KSTUB_WERROR "Treat compiler warnings as errors" OFF)

if(top_level AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set_property(CACHE CMAKE_BUILD_TYPE PROPERTY VALUE Release)
endif()

# All that the pack layer needs.
add_library(kstub_headers INTERFACE)
add_library(kstub::headers ALIAS kstub_headers)
target_include_directories(kstub_headers INTERFACE
                           "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/runtime/include>")
set_property(GLOBAL PROPERTY KSTUB_CUDA_HEADERS "${PROJECT_SOURCE_DIR}/gen/scan/cuda_headers")

add_subdirectory(runtime)
if(KSTUB_BUILD_GENERATOR)
  add_subdirectory(gen)
  add_executable(kstub::kstubgen ALIAS kstubgen)
endif()

# BUILD_TESTING is the parent's when this is a subproject, so it is neither read nor set there.
if(top_level AND KSTUB_BUILD_GENERATOR)
  option(BUILD_TESTING "Build the tests" ON)
  option(KSTUB_BUILD_EXAMPLES "Build the examples" ON)
  cmake_dependent_option(KSTUB_BUILD_BENCHMARKS "Build the benchmarks" ON BUILD_TESTING OFF)
  if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
  endif()
  if(KSTUB_BUILD_EXAMPLES)
    add_subdirectory(examples)
  endif()
  if(KSTUB_BUILD_BENCHMARKS)
    add_subdirectory(bench)
  endif()
endif()

if(KSTUB_INSTALL)
  include(cmake/internal/Install.cmake)
  if(top_level)
    include(cmake/internal/Package.cmake)
  endif()
endif()
