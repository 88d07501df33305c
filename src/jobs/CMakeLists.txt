pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

metaball_module(jobs)
target_link_libraries(metaball_jobs PUBLIC metaball_motion metaball_output metaball_render PRIVATE PkgConfig::xxhash)
