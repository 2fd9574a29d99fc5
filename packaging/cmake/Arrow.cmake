# Links the C++ libraries inside the pyarrow wheel, which has no CMake package.
set(LATHE_ARROW_ROOT "$ENV{LATHE_ARROW_ROOT}" CACHE PATH "The folder with libarrow.so.N and include")
file(GLOB arrow_libraries CONFIGURE_DEPENDS ${LATHE_ARROW_ROOT}/libparquet.so.*
     ${LATHE_ARROW_ROOT}/libarrow.so.* ${LATHE_ARROW_ROOT}/libarrow_s3.so.*)
if(NOT arrow_libraries)
  message(FATAL_ERROR "No Arrow in '${LATHE_ARROW_ROOT}'. Run ./lathe, which installs it, or set "
                      "LATHE_ARROW_ROOT to the folder of a pyarrow package.")
endif()

add_library(Arrow INTERFACE IMPORTED)
target_include_directories(Arrow INTERFACE ${LATHE_ARROW_ROOT}/include)
target_link_libraries(Arrow INTERFACE ${arrow_libraries})
