find_package(nlohmann_json REQUIRED)

metaball_tests(check metaball_compare test_support nlohmann_json::nlohmann_json)
add_dependencies(check_tests metaball)
