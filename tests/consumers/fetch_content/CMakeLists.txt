cmake_minimum_required(VERSION 3.20)
project(app C)

include(FetchContent)
FetchContent_Declare(kstub GIT_REPOSITORY "${KSTUB_URL}" GIT_TAG main)
FetchContent_MakeAvailable(kstub)

add_executable(app main.c)
kstub_add_kernels(app NAME blas SOURCES blas.cu blas.cl blas_host.c)
