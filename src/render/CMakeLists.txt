metaball_module(render)
metaball_embed(metaball_render shader_files ${PROJECT_SOURCE_DIR}/shaders)
target_link_libraries(metaball_render PUBLIC metaball_gl)
