pkg_check_modules(ISAL REQUIRED IMPORTED_TARGET libisal)
find_path(STB_INCLUDE_DIR stb_image_write.h PATH_SUFFIXES stb REQUIRED)

if(METABALL_VIDEO)
  # Every run pays for loading these, so libavfilter and libswscale stay out. libavcodec loads libswresample anyway.
  pkg_check_modules(FFMPEG REQUIRED IMPORTED_TARGET GLOBAL libavcodec>=59.37 libavformat libavutil libswresample)
  metaball_module(output EXCLUDE "^no_ffmpeg")
  target_link_libraries(metaball_output PRIVATE PkgConfig::FFMPEG)
else()
  metaball_module(output EXCLUDE "^ffmpeg/")
endif()
target_include_directories(metaball_output SYSTEM PRIVATE ${STB_INCLUDE_DIR})
target_link_libraries(metaball_output PUBLIC metaball_core PRIVATE PkgConfig::ISAL)
