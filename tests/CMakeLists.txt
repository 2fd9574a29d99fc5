find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

# Tests spend their time in the product, so their own code is compiled for speed of compiling.
add_compile_options(-O0)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

lathe_layer(support PUBLIC lathe_base GTest::gmock rapidcheck)

# lathe_test(NAME lib...): one GoogleTest program from the C++ files in the folder NAME.
function(lathe_test name)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  if(NOT sources)
    return()
  endif()
  add_executable(${name}_test ${sources})
  target_link_libraries(${name}_test PRIVATE lathe_support GTest::gmock_main ${ARGN})
  add_test(NAME ${name} COMMAND ${name}_test)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1")
endfunction()

foreach(layer base tables text tensors stats datasets jobs runs workspace)
  lathe_test(${layer} lathe_${layer})
endforeach()
