include(CheckLanguage)
check_language(CXX)
find_package(OpenCL QUIET)
find_path(KSTUB_OPENCL_HPP_DIR CL/opencl.hpp)
find_path(KSTUB_BOOST_COMPUTE_DIR boost/compute/kernel.hpp)
find_path(KSTUB_CALLGRIND_DIR valgrind/callgrind.h)
_kstub_find_cuda_compiler()
if(NOT (CMAKE_CXX_COMPILER AND OpenCL_FOUND AND KSTUB_OPENCL_HPP_DIR AND KSTUB_CALLGRIND_DIR
        AND KSTUB_CUDA_COMPILER))
  message(STATUS "bench_launch is left out: it needs C++, OpenCL with its C++ header, valgrind, "
                 "and nvcc or clang")
  return()
endif()
enable_language(CXX)

# Apart from the program, so that the call check doesn't parse the C++ libraries.
add_library(bench_launch_peers OBJECT by_hand.c opencl_hpp.cpp stream_executor.cpp)
target_compile_features(bench_launch_peers PRIVATE cxx_std_17)
target_compile_definitions(bench_launch_peers PRIVATE
  CL_TARGET_OPENCL_VERSION=120 CL_HPP_TARGET_OPENCL_VERSION=120 CL_HPP_MINIMUM_OPENCL_VERSION=120)
target_include_directories(bench_launch_peers SYSTEM PRIVATE "${KSTUB_OPENCL_HPP_DIR}")
target_link_libraries(bench_launch_peers PUBLIC kstub::headers OpenCL::OpenCL)
kstub_set_test_options(bench_launch_peers)
if(KSTUB_BOOST_COMPUTE_DIR)
  target_sources(bench_launch_peers PRIVATE boost_compute.cpp)
  target_include_directories(bench_launch_peers SYSTEM PRIVATE "${KSTUB_BOOST_COMPUTE_DIR}")
  target_compile_definitions(bench_launch_peers PUBLIC HAVE_BOOST_COMPUTE)
endif()

add_executable(bench_launch cuda_rigs.c main.c opencl_rigs.c rigs.c stubs.c table.c)
kstub_add_kernels(bench_launch NAME work SOURCES work.cu work.cl)
kstub_set_test_options(bench_launch)
target_include_directories(bench_launch SYSTEM PRIVATE "${KSTUB_CALLGRIND_DIR}")
target_link_libraries(bench_launch PRIVATE bench_launch_peers cuda_double m)

add_test(NAME bench_launch_variants_agree COMMAND bench_launch --check)
