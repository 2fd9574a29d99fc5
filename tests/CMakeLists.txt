set(LATHE_PYTHON "" CACHE FILEPATH "A Python that has the packages of packaging/python-test.txt")

# Tests spend their time in the product, so their own code is compiled for speed of compiling.
add_compile_options(-O0)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
file(MAKE_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
file(CREATE_LINK ../../bin/lathe-arrow.so ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/lathe-arrow.so SYMBOLIC)
file(CREATE_LINK ../../bin/checkout ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/checkout SYMBOLIC)

lathe_layer(support PUBLIC lathe_system)

# Every build compiles the fuzzers' code, and the core suite replays their seeds and findings.
lathe_layer(fuzz PUBLIC lathe_support lathe_logs
            PRIVATE lathe_workspace ${SQLITECPP_LIBRARY} SQLite::SQLite3 ZLIB::ZLIB)
set_source_files_properties(fuzz/entry.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(LATHE_SANITIZERS MATCHES fuzzer)
  # Optimises only the layers where the fuzzers spend their time, since -O2 compiles slowly.
  foreach(layer base text data safetensors logs)
    target_compile_options(lathe_${layer} PRIVATE -O2)
  endforeach()
  add_executable(fuzzer fuzz/entry.cpp)
  target_link_libraries(fuzzer PRIVATE lathe_fuzz -fsanitize=fuzzer)
  return()
endif()

find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS core/*.cpp)
add_executable(core_test ${sources})
target_link_libraries(core_test PRIVATE lathe_fuzz lathe_workspace lathe_kernels
                      GTest::gmock_main rapidcheck)
target_compile_definitions(core_test
                           PRIVATE LATHE_FINDINGS="${CMAKE_CURRENT_SOURCE_DIR}/fuzz/findings")
add_test(NAME core COMMAND core_test)
add_dependencies(core_test programs) # the contract of Workspace launches real runs
# The tokenizer job trains in a forked process, which the thread sanitizer would end.
set_tests_properties(core PROPERTIES LABELS quick
                     ENVIRONMENT "RC_PARAMS=seed=1;TSAN_OPTIONS=die_after_fork=0")

if(NOT LATHE_ENGINE OR NOT LATHE_PYTHON)
  message(WARNING "Only the core is tested: the rest needs the engine and LATHE_PYTHON.")
  return()
endif()

add_test(NAME core-ssh COMMAND ${CMAKE_COMMAND} -E env PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}
         ${LATHE_PYTHON} -m peers.sshd $<TARGET_FILE:core_test> --gtest_filter=*/ssh)
set_tests_properties(core-ssh PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 1200)

set(models ${CMAKE_CURRENT_BINARY_DIR}/models)
add_custom_command(OUTPUT ${models}/done
                   COMMAND ${LATHE_PYTHON} -m peers.tiny_models ${models}
                   DEPENDS peers/tiny_models.py peers/pairs.py
                   WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
add_custom_target(tiny_models ALL DEPENDS ${models}/done)

add_library(faults MODULE faults/faults.cpp)
target_link_libraries(faults PRIVATE ${CMAKE_DL_LIBS})
add_library(nvidia-ml MODULE faults/fake_nvml.cpp)
set_target_properties(nvidia-ml PROPERTIES SUFFIX .so.1 LIBRARY_OUTPUT_DIRECTORY nvml)

set(slowdown 1)
if(LATHE_SANITIZERS)
  set(slowdown 5)
endif()
math(EXPR programs_seconds "2400 * ${slowdown}")
math(EXPR widgets_seconds "900 * ${slowdown}")

add_test(NAME programs COMMAND ${LATHE_PYTHON} -m pytest -q -n 2 --dist loadfile
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(programs PROPERTIES TIMEOUT ${programs_seconds}
                     ENVIRONMENT "LATHE_BUILD=${PROJECT_BINARY_DIR};LATHE_SLOWDOWN=${slowdown}")

add_executable(candidate_search benchmarks/candidate_search.cpp)
target_link_libraries(candidate_search PRIVATE lathe_jobs)
# The linker may pick this program's template instances over the libraries', so it needs -O2 too.
target_compile_options(candidate_search PRIVATE -O2)

if(LATHE_DESKTOP)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS widgets/*.cpp widgets/*.h)
  add_executable(widgets_test ${sources})
  set_target_properties(widgets_test PROPERTIES AUTOMOC ON UNITY_BUILD_BATCH_SIZE 0)
  target_include_directories(widgets_test PRIVATE widgets)
  target_link_libraries(widgets_test PRIVATE lathe_support lathe_widgets Qt6::Test)
  target_compile_definitions(widgets_test PRIVATE LATHE_SLOWDOWN=${slowdown}
                             LATHE_PYTHON="${LATHE_PYTHON}")
  add_dependencies(widgets_test nvidia-ml)
  add_test(NAME widgets COMMAND widgets_test)
  add_test(NAME widgets-ssh COMMAND ${CMAKE_COMMAND} -E env PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}
           ${LATHE_PYTHON} -m peers.sshd $<TARGET_FILE:widgets_test>)
  set_tests_properties(widgets-ssh PROPERTIES SKIP_RETURN_CODE 77)
  set_tests_properties(widgets widgets-ssh PROPERTIES TIMEOUT ${widgets_seconds} ENVIRONMENT
                       "QT_QPA_PLATFORM=offscreen;QTEST_FUNCTION_TIMEOUT=${widgets_seconds}000")

  add_subdirectory(toy_job)

  add_executable(window_speed benchmarks/window_speed.cpp)
  target_link_libraries(window_speed PRIVATE lathe_widgets)
  target_compile_options(window_speed PRIVATE -O2) # as for candidate_search
endif()
