# Adds a job as a developer would: the folder toy/, and its line in the list of jobs. The changed
# list is linked first, so the linker never takes the one in lathe_jobs.
set(list_file ${PROJECT_SOURCE_DIR}/core/jobs/job_types.cpp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${list_file})
file(READ ${list_file} list)
string(REPLACE "CommandJob::type()," "CommandJob::type(), ToyJob::type()," list "${list}")
file(CONFIGURE OUTPUT job_types.cpp CONTENT "#include \"toy/toy_job.h\"\n@list@" @ONLY)
add_library(toy_job OBJECT toy/toy_job.cpp ${CMAKE_CURRENT_BINARY_DIR}/job_types.cpp)
target_include_directories(toy_job PRIVATE .)
target_link_libraries(toy_job PRIVATE lathe_jobs)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_executable(lathe_with_toy)
set_target_properties(lathe_with_toy PROPERTIES OUTPUT_NAME lathe)
target_link_libraries(lathe_with_toy PRIVATE toy_job lathe_cli)

add_executable(toy_job_test toy_job_test.cpp)
set_target_properties(toy_job_test PROPERTIES AUTOMOC ON)
target_link_libraries(toy_job_test PRIVATE toy_job lathe_support lathe_widgets Qt6::Test)
add_test(NAME toy-job COMMAND toy_job_test)
set_tests_properties(toy-job PROPERTIES LABELS quick ENVIRONMENT QT_QPA_PLATFORM=offscreen)
