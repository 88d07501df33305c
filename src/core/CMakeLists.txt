find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(Threads REQUIRED)

metaball_module(core)
target_link_libraries(metaball_core PUBLIC fmt::fmt glm::glm Threads::Threads)
target_compile_definitions(metaball_core PUBLIC METABALL_VERSION="${PROJECT_VERSION}")
