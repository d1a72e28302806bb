cmake_minimum_required(VERSION 3.20)
project(app C)

find_package(kstub 0.1 REQUIRED)

add_executable(app main.c)
kstub_add_kernels(app NAME blas SOURCES blas.cu blas.cl blas_host.c)
