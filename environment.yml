# Everything that foata and its tests need, without root:
#   conda env create -f environment.yml && conda activate foata && ./check
name: foata
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gxx_linux-64=14 # nvcc 13.0 refuses GCC above 15
  - cmake>=3.25
  - ninja
  - cli11
  - eigen
  - fmt
  - gnuplot
  - lemon
  - libboost-devel
  - libhwy
  - muparser
  - nlohmann_json
  # For mpirun and srun; on a cluster, leave it out and load the site's own MPI.
  - openmpi
  # The cuda back end; leave these out for a build without it.
  - cuda-version=13.0
  - cuda-nvcc
  - cuda-cudart-dev
  - cuda-cudart-static
  - cuda-cccl
  - libcurand-dev
  # Tests and benchmarks.
  - python>=3.10
  - benchmark
  - gmock
  - gtest
  - cuda-cuobjdump
  - cuda-nvdisasm
