metaball_tests(fuzz metaball_jobs test_support)

option(METABALL_FUZZ "Build the libFuzzer programs, as scripts/fuzz does" OFF)
if(METABALL_FUZZ)
  # Naming two sources spares instrumenting the renderer and the encoders, which their libraries would bring along.
  add_library(fuzz_targets STATIC scene_targets.cpp name_targets.cpp ${PROJECT_SOURCE_DIR}/src/jobs/frame_list.cpp
                                  ${PROJECT_SOURCE_DIR}/src/output/pattern.cpp)
  target_include_directories(fuzz_targets PUBLIC ${PROJECT_SOURCE_DIR}/tests)
  target_compile_definitions(fuzz_targets PRIVATE METABALL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(fuzz_targets PUBLIC metaball_motion)
  foreach(name scene set frames pattern)
    add_executable(fuzz_${name} libfuzzer/entry.cpp)
    target_compile_definitions(fuzz_${name} PRIVATE FUZZ_TARGET=fuzz_${name})
    target_link_libraries(fuzz_${name} PRIVATE fuzz_targets -fsanitize=fuzzer)
  endforeach()
endif()
