find_package(PNG REQUIRED)
find_package(nlohmann_json REQUIRED)

metaball_module(compare)
metaball_embed(metaball_compare report_page_files ${CMAKE_CURRENT_SOURCE_DIR}/page)
# The C library keeps its base64 encoder in libresolv.
target_link_libraries(metaball_compare PUBLIC metaball_output PRIVATE PNG::PNG nlohmann_json::nlohmann_json resolv)
