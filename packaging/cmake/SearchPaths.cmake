# Makes the programs in bin fit to be sent to a server as they are: they hold no path of this
# machine. They look for libraries beside themselves, and then through the links in bin/checkout,
# which also has the files that only a package keeps beside its programs.
set(checkout ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/checkout)
file(MAKE_DIRECTORY ${checkout})

# DT_RPATH, unlike DT_RUNPATH, holds for a library's own libraries too, and comes before a user's
# LD_LIBRARY_PATH, where other versions often are.
function(lathe_search_path target path)
  if(TARGET ${target})
    set_target_properties(${target} PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH ${path})
    target_link_options(${target} PRIVATE LINKER:--disable-new-dtags)
  endif()
endfunction()

lathe_search_path(lathe "$ORIGIN")
lathe_search_path(lathe-arrow "$ORIGIN:$ORIGIN/checkout/arrow")
lathe_search_path(lathe-worker "$ORIGIN:$ORIGIN/checkout/torch/lib")
lathe_search_path(lathe-nccl "$ORIGIN:$ORIGIN/checkout/torch/lib")
file(CREATE_LINK ${LATHE_ARROW_ROOT} ${checkout}/arrow SYMBOLIC)
if(NOT LATHE_ENGINE)
  return()
endif()
file(CREATE_LINK ${LATHE_TORCH_ROOT} ${checkout}/torch SYMBOLIC)
configure_file(packaging/fetch_libtorch.py ${checkout} COPYONLY)

# The worker can load only the LibTorch whose headers it was compiled with.
set(header ${LATHE_TORCH_ROOT}/include/torch/headeronly/version.h)
if(EXISTS ${header})
  file(READ ${header} text)
  string(REGEX MATCH "\"([0-9]+\\.[0-9]+\\.[0-9]+)\"" found "${text}")
  file(CONFIGURE OUTPUT ${checkout}/libtorch.txt CONTENT "${CMAKE_MATCH_1}\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
else()
  file(REMOVE ${checkout}/libtorch.txt)
endif()
