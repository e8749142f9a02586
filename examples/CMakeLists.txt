# A user's own project: the whole foata command line with a statistic and a chain more, and a
# program that calls the library.
cmake_minimum_required(VERSION 3.25)
project(my_foata LANGUAGES CXX)
find_package(foata REQUIRED)

add_executable(my_foata)
target_link_libraries(my_foata PRIVATE foata::main)
foata_add_model(mine TARGET my_foata HEADERS spearman.hpp ehrenfest.hpp STATISTICS Spearman CHAINS Ehrenfest)

add_executable(mean_records mean_records.cpp)
target_link_libraries(mean_records PRIVATE foata::foata)
