# Builds the example hosts, and a plugin, against an installed normpack.
cmake_minimum_required(VERSION 3.20)
project(hosts C CXX)
find_package(normpack 1.0 REQUIRED)

set(examples ${CMAKE_CURRENT_SOURCE_DIR}/../../../docs/examples)
configure_file(${examples}/host.c host.cpp COPYONLY)

add_executable(host-c ${examples}/host.c)
target_link_libraries(host-c normpack::normpack)

add_executable(host-c++ host.cpp)
target_link_libraries(host-c++ normpack::normpack)

add_executable(linked ${examples}/linked.c)
target_link_libraries(linked normpack::plugins normpack::normpack_static)

add_library(axes MODULE ../v1/plugin.c)
target_link_libraries(axes normpack::headers m)

add_executable(shader-host ../v1/host.c)
target_link_libraries(shader-host normpack::shader)

add_executable(shader-host-static ../v1/host.c)
target_link_libraries(shader-host-static normpack::shader_static)

add_executable(texture-host ../../platforms/textures.c)
target_link_libraries(texture-host normpack::texture)

add_executable(texture-host-static ../../platforms/textures.c)
target_link_libraries(texture-host-static normpack::texture_static)
