find_package(nlohmann_json REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(test_support STATIC ${sources})
target_include_directories(test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(test_support PRIVATE METABALL_BINARY_DIR="${PROJECT_BINARY_DIR}"
                                                METABALL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(test_support PRIVATE -O1)
target_link_libraries(test_support PUBLIC metaball_core PRIVATE nlohmann_json::nlohmann_json resolv)
