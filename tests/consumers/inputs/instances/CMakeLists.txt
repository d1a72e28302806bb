cmake_minimum_required(VERSION 3.20)
project(instances C)
find_package(kstub REQUIRED)

add_executable(app main.c)
kstub_add_kernels(app NAME m SOURCES fill.cu EMULATE LAUNCHED_INSTANCES CUDA_ARCHITECTURES 75 80)
