# lathe_layer(NAME [PUBLIC lib...] [PRIVATE lib...])
#
# Makes the library lathe_NAME from the folder NAME. Its headers are reached as "NAME/file.h"
# through a link in a folder of their own, so a layer compiles only against the layers it links.
function(lathe_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp ${name}/*.h)
  add_library(lathe_${name} STATIC ${sources})
  set(includes ${PROJECT_BINARY_DIR}/layers/${name})
  file(MAKE_DIRECTORY ${includes})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${name} ${includes}/${name} SYMBOLIC)
  target_include_directories(lathe_${name} PUBLIC ${includes})
  target_link_libraries(lathe_${name} ${ARGN})
endfunction()

# lathe_embed(NAME FOLDER)
#
# Gives the layer each file of FOLDER as a string literal: #include "FILE.inc".
function(lathe_embed name folder)
  file(GLOB files CONFIGURE_DEPENDS ${folder}/*.*)
  set(embedded ${PROJECT_BINARY_DIR}/embedded/${name})
  foreach(file ${files})
    file(READ ${file} content)
    get_filename_component(file_name ${file} NAME)
    file(CONFIGURE OUTPUT ${embedded}/${file_name}.inc CONTENT "R\"embedded(@content@)embedded\"" @ONLY)
  endforeach()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  target_include_directories(lathe_${name} PRIVATE ${embedded})
endfunction()
