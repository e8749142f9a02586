# Only a job that mpirun or srun launched loads this library, so no other run needs MPI or pays for it.
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI COMPONENTS CXX)
if(NOT MPI_FOUND)
  message(STATUS "Building without MPI")
  return()
endif()

add_library(foata_mpi MODULE mpi_transport.cpp)
target_link_libraries(foata_mpi PRIVATE foata_options MPI::MPI_CXX)
set_target_properties(foata_mpi PROPERTIES OUTPUT_NAME foata-mpi LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
install(TARGETS foata_mpi LIBRARY DESTINATION lib/foata)
add_dependencies(foata foata_mpi)
set_property(TARGET foata APPEND PROPERTY BUILD_RPATH $ORIGIN)
