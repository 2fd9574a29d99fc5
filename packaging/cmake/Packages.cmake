# What is installed, in three components, and how CPack makes two packages of them.
#
#   programs  the command line, the worker and Arrow: in both packages
#   window    lathe-desktop and its place in the menu: in the .deb
#   bundle    the libraries that the .deb gets from Debian: in the archive
#
# Binaries are installed as plain files and changed afterwards. With install(TARGETS), CMake would
# end the build tree's own search paths with an empty entry, which means the current folder.
set(files ${PROJECT_SOURCE_DIR}/packaging/install)
set(programs lib/lathe)

if(NOT EXISTS ${checkout}/libtorch.txt)
  install(CODE "message(FATAL_ERROR \"Installing needs the LibTorch that ./lathe pins.\")"
          ALL_COMPONENTS)
  return()
endif()

install(CODE "include([[${PROJECT_SOURCE_DIR}/packaging/cmake/InstallSteps.cmake]])" ALL_COMPONENTS)

function(lathe_install target component)
  if(TARGET ${target})
    install(CODE "install_binary([[$<TARGET_FILE:${target}>]] ${ARGN})" COMPONENT ${component})
  endif()
endfunction()

lathe_install(lathe programs COMMAND)
lathe_install(lathe-worker programs)
lathe_install(lathe-nccl programs)
lathe_install(lathe-arrow programs)
lathe_install(lathe-capture programs)
lathe_install(lathe-redirect programs)
install(FILES ${arrow_libraries} ${checkout}/libtorch.txt packaging/fetch_libtorch.py
        DESTINATION ${programs} COMPONENT programs)
install(FILES ${files}/completion.bash DESTINATION share/bash-completion/completions RENAME lathe
        COMPONENT programs)
install(FILES README.md ${files}/copyright DESTINATION share/doc/lathe COMPONENT programs)
install(DIRECTORY docs DESTINATION share/doc/lathe COMPONENT programs)
file(GLOB arrow_licences ${LATHE_ARROW_ROOT}/../pyarrow-*.dist-info/licenses/*)
install(FILES ${arrow_licences} DESTINATION share/doc/lathe/licences/arrow COMPONENT programs)
install(CODE "install_man_page([[$<TARGET_FILE:lathe>]])" COMPONENT programs)

if(LATHE_DESKTOP)
  lathe_install(lathe-desktop window)
  install(FILES ${files}/lathe-desktop.desktop DESTINATION share/applications COMPONENT window)
  install(FILES ${files}/local.lathe.lathe.metainfo.xml DESTINATION share/metainfo COMPONENT window)
  install(FILES resources/icons/lathe.svg DESTINATION share/icons/hicolor/scalable/apps
          COMPONENT window)
endif()

install(FILES LICENSE DESTINATION . COMPONENT bundle EXCLUDE_FROM_ALL)
install(CODE "bundle_libraries([[$<TARGET_FILE:lathe>]])" COMPONENT bundle EXCLUDE_FROM_ALL)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PROJECT_CONFIG_FILE ${PROJECT_SOURCE_DIR}/packaging/cmake/PackageKinds.cmake)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_MONOLITHIC_INSTALL ON)
set(CPACK_PACKAGE_NAME lathe)
set(CPACK_PACKAGE_FILE_NAME lathe-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "workbench for machine-learning experiments")
set(CPACK_LATHE_BUILD ${PROJECT_BINARY_DIR})
set(CPACK_LATHE_TORCH_ROOT ${LATHE_TORCH_ROOT})
include(CPack)
