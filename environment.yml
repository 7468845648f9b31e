# Everything that the build and the tests need, without root:
#   conda env create --file environment.yml && conda activate overfit && tools/test
name: overfit
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cxx-compiler
  - cmake
  - make
  - cli11
  - fmt
  - gmp
  - icu
  - libboost-devel
  - libflint
  - libhwy
  - mpfr
  - nlohmann_json
  - zlib
  # The tests.
  - cddlib
  - git
  - gtest
  - pkg-config
  - rapidcheck
  # The Python package.
  - python >=3.11
  - pip
  - pybind11
