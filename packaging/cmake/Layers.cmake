# lathe_layer(NAME [PUBLIC lib...] [PRIVATE lib...])
#
# Makes the library lathe_NAME from the folder NAME. Its headers are reached as "NAME/file.h"
# through a link in a folder of their own, so a layer compiles only against the layers it links.
# In a unity build, each of its subfolders is one translation unit.
function(lathe_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp ${name}/*.h)
  list(FILTER sources EXCLUDE REGEX "_module/[^/]*$")
  add_library(lathe_${name} STATIC ${sources})
  set_target_properties(lathe_${name} PROPERTIES UNITY_BUILD_MODE GROUP)
  foreach(source ${sources})
    file(RELATIVE_PATH path ${CMAKE_CURRENT_SOURCE_DIR} ${source})
    get_filename_component(folder ${path} DIRECTORY)
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  set(includes ${PROJECT_BINARY_DIR}/layers/${name})
  file(MAKE_DIRECTORY ${includes})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${name} ${includes}/${name} SYMBOLIC)
  target_include_directories(lathe_${name} PUBLIC ${includes})
  target_link_libraries(lathe_${name} ${ARGN})
endfunction()

# lathe_module(NAME LAYER lib...)
#
# Makes lathe-NAME.so, which LAYER loads at run time, from the folder LAYER/NAME_module.
function(lathe_module name layer)
  file(GLOB sources CONFIGURE_DEPENDS ${layer}/${name}_module/*.cpp ${layer}/${name}_module/*.h)
  add_library(lathe-${name} MODULE ${sources})
  set_target_properties(lathe-${name} PROPERTIES PREFIX ""
                        LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
  target_include_directories(lathe-${name} PRIVATE ${PROJECT_BINARY_DIR}/layers/${layer})
  target_link_libraries(lathe-${name} PRIVATE ${ARGN})
  add_dependencies(lathe_${layer} lathe-${name})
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

# lathe_check_tree(TARGET)
#
# Runs CheckTree.cmake with TARGET and with the default target, whenever a source has changed.
function(lathe_check_tree target)
  set(script ${PROJECT_SOURCE_DIR}/packaging/cmake/CheckTree.cmake)
  file(GLOB_RECURSE sources app/*.cpp app/*.h core/*.cpp core/*.h widgets/*.cpp widgets/*.h)
  add_custom_command(OUTPUT tree-checked DEPENDS ${sources} ${script} COMMENT "Checking the tree"
                     COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${script}
                     COMMAND ${CMAKE_COMMAND} -E touch tree-checked)
  add_custom_target(check_tree ALL DEPENDS tree-checked)
  add_dependencies(${target} check_tree)
endfunction()
