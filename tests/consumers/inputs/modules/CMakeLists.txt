cmake_minimum_required(VERSION 3.20)
project(modules C)
find_package(kstub REQUIRED)

set(odd "odd #1 $dir")
add_executable(app main.c)
kstub_add_kernels(app NAME shapes SOURCES "${odd}/move.cl" "${odd}/move_host.c"
  INCLUDE_DIRECTORIES "${odd}/inc" DEFINITIONS "STEP(a,b)=((a)>(b)?(a):(b))" "$<$<CONFIG:None>:NEVER;EVER>"
  OPENCL_OPTIONS -cl-std=CL1.2 -DONLY_OPENCL HOST_HEADERS types/point.h
  ANNOTATIONS annotations.json MAX_PARAM_BYTES 64 VULKAN limit=4 STRICT)
kstub_add_kernels(app NAME tiles SOURCES tiles.cu tiles.cl CUDA_OPTIONS -DONLY_CUDA VULKAN
  DEFINITIONS "FIRST(a,b)=a" ANNOTATIONS tiles.json INCLUDE_DIRECTORIES "${odd}/inc")
kstub_add_kernels(app NAME unchecked SOURCES tiles.cl NO_CHECK)

add_executable(packer packer.c)
kstub_add_kernels(packer NAME tiles SOURCES tiles.cu DEFINITIONS ONLY_CUDA "FIRST(a,b)=a"
  INCLUDE_DIRECTORIES "${odd}/inc" PACK_ONLY)
