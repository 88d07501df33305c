pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET epoxy)

metaball_module(gl)
target_link_libraries(metaball_gl PUBLIC metaball_core PRIVATE PkgConfig::epoxy)
