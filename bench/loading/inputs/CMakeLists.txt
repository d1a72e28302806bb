# Built against an installed kstub. KERNELS is a .cu file, and DOUBLE the driver double's library.
cmake_minimum_required(VERSION 3.20)
project(count_calls C)
find_package(kstub REQUIRED)
add_executable(count_calls count_calls.c)
kstub_add_kernels(count_calls NAME m SOURCES "${KERNELS}")
target_include_directories(count_calls PRIVATE ../../../tests/cuda_double)
target_link_libraries(count_calls PRIVATE "${DOUBLE}")
# An RPATH wins over a real driver's folder in LD_LIBRARY_PATH.
target_link_options(count_calls PRIVATE LINKER:--disable-new-dtags)
