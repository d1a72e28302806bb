cmake_minimum_required(VERSION 3.20)
project(kstub VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "Typed C launch stubs for CUDA, OpenCL and host kernels")

option(KSTUB_WERROR "Treat compiler warnings as errors" OFF)
option(BUILD_TESTING "Build the tests" ON)

include(cmake/internal/CompileOptions.cmake)
include(cmake/internal/EmbedFiles.cmake)

if(EXISTS ${PROJECT_SOURCE_DIR}/runtime/CMakeLists.txt)
  add_subdirectory(runtime)
endif()
if(EXISTS ${PROJECT_SOURCE_DIR}/gen/CMakeLists.txt)
  add_subdirectory(gen)
endif()
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
