pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET epoxy)

add_library(fake_driver MODULE fake_driver/fake_driver.cpp)
target_link_libraries(fake_driver PRIVATE ${CMAKE_DL_LIBS})
file(GENERATE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/fake_driver.json
     CONTENT [[{"file_format_version": "1.0.0", "ICD": {"library_path": "$<TARGET_FILE:fake_driver>"}}]])

metaball_tests(devices metaball_gl test_support PkgConfig::epoxy)
target_compile_definitions(devices_tests PRIVATE FAKE_DRIVER_JSON="${CMAKE_CURRENT_BINARY_DIR}/fake_driver.json")
add_dependencies(devices_tests fake_driver metaball)
