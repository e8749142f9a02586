foata_add_model(
  packing
  HEADERS foata/models/packing/first_fit.hpp foata/models/packing/short_first_fit.hpp foata/models/packing/sort.hpp
  SAMPLERS packing::FirstFit<uint32_t>
           packing::FirstFit<uint64_t>
           packing::ListedItems
           packing::Report
           packing::ShortFirstFit
           packing::SortItems
           packing::UniformItems
           packing::WritePacking)
