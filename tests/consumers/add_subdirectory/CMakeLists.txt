cmake_minimum_required(VERSION 3.20)
project(app C)

# A parent that has tests of its own.
include(CTest)
add_subdirectory("${KSTUB_SOURCE}" kstub)

add_executable(app main.c)
kstub_add_kernels(app NAME blas SOURCES blas.cu blas.cl blas_host.c)
