find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson>=2.11)

# Everything that doesn't need libclang.
file(GLOB core_sources CONFIGURE_DEPENDS support/*.c model/*.c check/*.c emit/*.c)
add_library(kstubgen_core STATIC ${core_sources})
target_include_directories(kstubgen_core PUBLIC .)
target_link_libraries(kstubgen_core PUBLIC PkgConfig::JANSSON Threads::Threads m)
kstub_set_source_options(kstubgen_core)

if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/scan/CMakeLists.txt)
  add_subdirectory(scan)
endif()
