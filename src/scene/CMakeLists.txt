find_package(nlohmann_json 3.10 REQUIRED)
pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET libxxhash)

metaball_module(scene)
metaball_embed(metaball_scene example_files ${PROJECT_SOURCE_DIR}/scenes)
target_link_libraries(metaball_scene PUBLIC metaball_core PRIVATE nlohmann_json::nlohmann_json PkgConfig::XXHASH)
# The tables are nearly all set-up code, which -O3 makes slower to build and no faster to run.
file(GLOB tables keys/*_keys.cpp schema.cpp)
set_source_files_properties(${tables} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)
