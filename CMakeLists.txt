cmake_minimum_required(VERSION 3.22)
project(metaball VERSION 0.1.0 DESCRIPTION "Offline renderer for metaball scenes" LANGUAGES CXX)

option(METABALL_VIDEO "Build with FFmpeg's libraries, for every output but PNG and raw frames" ON)
option(METABALL_TESTS "Build the tests" OFF)
option(METABALL_WERROR "Treat compiler warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Fused multiply-adds would make poses differ between processors.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers -ffp-contract=off
                    -fno-math-errno $<$<BOOL:${METABALL_WERROR}>:-Werror>)

find_package(PkgConfig REQUIRED)
include(cmake/modules.cmake)

# Each folder may use only those before it.
foreach(folder core scene motion gl render output compare jobs cli)
  add_subdirectory(src/${folder})
endforeach()

include(cmake/packaging.cmake)

if(METABALL_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
