find_package(nlohmann_json REQUIRED)

metaball_tests(motion metaball_motion nlohmann_json::nlohmann_json)
