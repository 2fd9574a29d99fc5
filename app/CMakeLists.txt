add_custom_target(programs)

# lathe_program(NAME lib...)
function(lathe_program name)
  add_executable(${name})
  target_link_libraries(${name} PRIVATE ${ARGN})
  add_dependencies(programs ${name})
endfunction()

# The command line is a library with its main(), so that tests/toy_job can link it too.
file(GLOB sources CONFIGURE_DEPENDS cli/*.cpp cli/*.h)
add_library(lathe_cli OBJECT ${sources})
target_link_libraries(lathe_cli PUBLIC lathe_workspace PRIVATE CLI11::CLI11)
lathe_checks_indices(lathe_cli)
lathe_program(lathe lathe_cli)

if(LATHE_ENGINE)
  lathe_program(lathe-worker lathe_engine)
  target_sources(lathe-worker PRIVATE worker/main.cpp)
endif()
if(LATHE_DESKTOP)
  lathe_program(lathe-desktop lathe_widgets)
  target_sources(lathe-desktop PRIVATE desktop/main.cpp)
endif()
