# What `cmake --install` installs, and the Debian package that `cpack` makes of it.
include(GNUInstallDirs)

# install_generated(KIND NAME FOLDER [FILTER...]): installs the output of `metaball generate KIND`, through a filter.
function(install_generated kind name folder)
  set(file ${PROJECT_BINARY_DIR}/generated/${name})
  add_custom_command(
    OUTPUT ${file}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${PROJECT_BINARY_DIR}/generated
    COMMAND metaball generate ${kind} > ${file}.text
    COMMAND ${ARGN} < ${file}.text > ${file}
    DEPENDS metaball
    VERBATIM)
  add_custom_target(generate_${kind} ALL DEPENDS ${file})
  install(FILES ${file} DESTINATION ${folder})
endfunction()

install(TARGETS metaball)
install(PROGRAMS scripts/slurm-render TYPE BIN RENAME metaball-slurm-render)
install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs scenes TYPE DOC)
install_generated(man metaball.1.gz ${CMAKE_INSTALL_MANDIR}/man1 gzip -9 --no-name)
install_generated(bash metaball ${CMAKE_INSTALL_DATADIR}/bash-completion/completions cat)
install_generated(zsh _metaball ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions cat)
install_generated(fish metaball.fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d cat)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The metaball project")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Renders JSON scenes of 2D and 3D metaballs to images and video, with or
without a GPU, and with no display.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# libepoxy loads these at run time, so dpkg-shlibdeps can't see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libegl1, libopengl0 | libgl1, libegl-mesa0, libgl1-mesa-dri")
if(METABALL_VIDEO) # The program loads these itself.
  foreach(library libavformat libswresample)
    string(REGEX MATCH "^[0-9]+" major ${FFMPEG_${library}_VERSION})
    string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", ${library}${major}")
  endforeach()
endif()
include(CPack)
