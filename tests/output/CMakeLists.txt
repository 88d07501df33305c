metaball_tests(output metaball_output test_support)
add_dependencies(output_tests metaball)

if(METABALL_VIDEO)
  file(GLOB more CONFIGURE_DEPENDS ffmpeg/*.cpp)
else()
  file(GLOB more CONFIGURE_DEPENDS no_ffmpeg/*.cpp)
endif()
target_sources(output_tests PRIVATE ${more})
