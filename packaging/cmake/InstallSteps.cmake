# Functions that run while installing. Packages.cmake calls them.
cmake_policy(VERSION 3.25)
set(prefix "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}")
set(programs "${prefix}/lib/lathe")

function(run)
  execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

# install_binary(FILE [COMMAND]): without its symbols or the build's paths.
function(install_binary file)
  get_filename_component(name "${file}" NAME)
  set(type PROGRAM)
  if(name MATCHES "\\.so$")
    set(type FILE)
  endif()
  file(REMOVE "${programs}/${name}")
  file(INSTALL "${file}" DESTINATION "${CMAKE_INSTALL_PREFIX}/lib/lathe" TYPE ${type})
  run(strip --strip-unneeded --remove-section=.comment "${programs}/${name}")
  if(name STREQUAL "lathe-desktop" OR name MATCHES "^lathe-(capture|redirect)\\.so$")
    file(RPATH_REMOVE FILE "${programs}/${name}")
  else()
    file(RPATH_SET FILE "${programs}/${name}" NEW_RPATH "$ORIGIN")
  endif()
  if("COMMAND" IN_LIST ARGN)
    file(MAKE_DIRECTORY "${prefix}/bin")
    file(CREATE_LINK ../lib/lathe/${name} "${prefix}/bin/${name}" SYMBOLIC)
  endif()
  set(CMAKE_INSTALL_MANIFEST_FILES ${CMAKE_INSTALL_MANIFEST_FILES} PARENT_SCOPE)
endfunction()

function(install_man_page lathe)
  file(MAKE_DIRECTORY "${prefix}/share/man/man1")
  run("${lathe}" manual COMMAND gzip -9n OUTPUT_FILE "${prefix}/share/man/man1/lathe.1.gz")
endfunction()

# Copies the licence of the Debian package that holds each library, and says where its source is.
function(bundle_licences libraries)
  set(licences "${prefix}/share/doc/lathe/licences")
  file(WRITE "${licences}/SOURCES" "These libraries are unchanged copies of the distribution's. Each line "
       "names the source package.\nThe licences' /usr/share/common-licenses is here too.\n\n")
  file(COPY /usr/share/common-licenses DESTINATION "${licences}")
  # Where /lib is a link to /usr/lib, dpkg may know a file by either name.
  list(TRANSFORM libraries REPLACE "^(/usr)?/(.*)" "*/\\2" OUTPUT_VARIABLE patterns)
  execute_process(COMMAND dpkg-query --search ${patterns} OUTPUT_VARIABLE owners
                  COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL "[^\n]+" owners "${owners}")
  list(FILTER owners EXCLUDE REGEX "^(local )?diversion ")
  foreach(owner ${owners})
    string(REGEX MATCH "^(([^:]+)[^ ]*): .*/(.*)" found "${owner}")
    file(COPY_FILE /usr/share/doc/${CMAKE_MATCH_2}/copyright "${licences}/${CMAKE_MATCH_2}")
    execute_process(COMMAND dpkg-query --show "--showformat=\${source:Package} \${source:Version}"
                            ${CMAKE_MATCH_1} OUTPUT_VARIABLE source COMMAND_ERROR_IS_FATAL ANY)
    file(APPEND "${licences}/SOURCES"
         "${CMAKE_MATCH_3}: licence in ${CMAKE_MATCH_2}, source ${source}\n")
  endforeach()
endfunction()

# Copies the libraries that `lathe` and the worker need beside them. glibc and the C++ runtime stay
# the system's: bundling Debian's libstdc++ would only raise the required glibc to 2.36.
function(bundle_libraries lathe)
  file(STRINGS ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../core/workspace/ssh/embedded/system_libraries.txt
       system_libraries)
  file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${lathe}" RESOLVED_DEPENDENCIES_VAR libraries
       PRE_EXCLUDE_REGEXES "${system_libraries}")
  foreach(library ${libraries})
    get_filename_component(name "${library}" NAME)
    file(COPY_FILE "${library}" "${programs}/${name}")
  endforeach()
  bundle_licences("${libraries}")
endfunction()
