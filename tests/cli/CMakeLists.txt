find_package(nlohmann_json REQUIRED)

metaball_tests(cli test_support nlohmann_json::nlohmann_json)
add_dependencies(cli_tests metaball)
