add_library(inner SHARED inner.c)
target_link_libraries(inner PRIVATE usage)
