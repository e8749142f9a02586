# The examples, with a statistic that fails on some samples.
cmake_minimum_required(VERSION 3.25)
project(installed LANGUAGES CXX)
find_package(foata REQUIRED)

add_subdirectory(../../examples examples)
foata_add_model(faulty TARGET my_foata HEADERS faulty.hpp STATISTICS Faulty)
