set(folder foata/models/permutations)

function(add_code_samplers name code)
  foata_add_model(
    ${name}
    HEADERS ${folder}/${name}.hpp ${folder}/code_grid.hpp ${folder}/code_statistics.hpp
            ${folder}/decode.hpp ${folder}/min_max.hpp ${folder}/order_statistics.hpp
            ${folder}/profiles.hpp
    SAMPLERS CodeStatistics<${code}>
             TeamCodeStatistics<${code}>
             CodeGrid<${code}>
             CodeProfiles<${code}>
             ReadCode<${code},RunShape>
             ReadCode<${code},InsertionSort>
             ReadCode<${code},MinMaxSearches>
             SmallPermutation<${code}>
             DrawCode<${code}>
             ${ARGN})
endfunction()

add_code_samplers(record_biased RecordBiasedCode DrawShortCode<RecordBiasedCode>)
add_code_samplers(mallows MallowsCode)

foata_add_model(
  stored_permutations
  HEADERS ${folder}/cycle_statistics.hpp ${folder}/decode.hpp ${folder}/linear_samplers.hpp
          ${folder}/merge_cost.hpp ${folder}/min_max.hpp ${folder}/monotone_subsequence.hpp
          ${folder}/order_statistics.hpp ${folder}/patterns.hpp ${folder}/permutation_grid.hpp
          ${folder}/profiles.hpp
  SAMPLERS DecodeCode DecodeWithPatterns Restaurant RestaurantThenFoata WordSampler DiagramSampler
           Cycles Displacements MonotoneSubsequence PermutationGrid PermutationProfiles
           ReadObject<RunShape> ReadObject<InsertionSort> ReadObject<Patterns>
           ReadObject<MinMaxSearches> ReadObject<MergeCosts>)
