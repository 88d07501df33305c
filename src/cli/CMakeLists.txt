find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(metaball ${sources})
target_link_libraries(metaball PRIVATE metaball_jobs CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_options(metaball PRIVATE $<$<CONFIG:Release>:-O1>) # Nothing here is hot, and -O3 is slow to compile.
set_target_properties(metaball PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
