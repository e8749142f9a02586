foata_add_model(
  record_biased
  HEADERS foata/models/permutations/record_biased.hpp
          foata/models/permutations/code_grid.hpp
          foata/models/permutations/code_statistics.hpp
          foata/models/permutations/decode.hpp
  SAMPLERS CodeStatistics<RecordBiasedCode>
           TeamCodeStatistics<RecordBiasedCode>
           CodeGrid<RecordBiasedCode>
           SmallPermutation<RecordBiasedCode>
           DrawCode<RecordBiasedCode>
           DecodeCode)
