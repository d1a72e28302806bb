# The language level and warnings of the project's own targets.

function(kstub_set_test_options target)
  set_target_properties(${target} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
  target_compile_definitions(${target} PRIVATE _GNU_SOURCE)
  target_compile_options(${target} PRIVATE -Wall -Wextra $<$<BOOL:${KSTUB_WERROR}>:-Werror>)
endfunction()

function(kstub_set_source_options target)
  kstub_set_test_options(${target})
  target_compile_options(${target} PRIVATE -Wconversion -Wshadow
                         $<$<COMPILE_LANGUAGE:C>:-Wmissing-prototypes>)
endfunction()
